import { bundle, writeBundle } from './bundle';
import { assertLoadable } from './bundle-chunks';

const built = await bundle();
assertLoadable(built.inputs);
writeBundle(built, 'dist');
