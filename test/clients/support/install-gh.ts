import { requireGh } from '../../../scripts/editor/programs';

export default function setup({ provide }) {
  provide('gh', requireGh());
}
