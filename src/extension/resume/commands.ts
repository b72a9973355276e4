import type { Imported } from '../../core/handoff/import';
import type { Fields, Outcome } from '../../core/operation';
import type { Input, Request } from '../commands/request';

/** Resuming moves the leave point, and so ends what the brief says of the time away. So the page comes first. */
export async function showBrief(_fields: Fields, { project, services, input }: Request): Promise<Input> {
  await services.brief.show(project);
  return input;
}

export function presentResumed({ services }: Request): Promise<void> {
  return services.brief.settle();
}

export async function presentHandoff(request: Request, { data }: Outcome<Imported>): Promise<void> {
  await request.services.brief.show(request.project, data.id);
  await presentResumed(request);
}
