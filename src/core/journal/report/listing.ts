/** The lists of `log report --rounds --json`, under devlog-tracker's names. */
import { isRound, sectionsIn } from '../format/outline';
import { isSegmentTitle, readRound } from '../format/reader';
import type { Round, RoundStatus } from '../format/round';
import { namePart } from '../log/names';
import type { StoredBlock } from './blocks';
import { checkpointRemovers, echoRemover, isTyped, withoutPrompts } from './prompts';

interface Place {
  branch: string;
  file: string;
  line: number;
}

export interface ReportedRound extends Place {
  n: number;
  at: string;
  status: RoundStatus | '';
  summary: string;
  reply: string;
  /** This, the segments and the input are Markdown, as the file has them. */
  handoff: string;
  segments: string[];
  input?: string;
}

interface ReportedCheckpoint extends Place {
  heading: string;
  body: string;
}

export interface Listing {
  rounds: ReportedRound[];
  checkpoint_blocks: ReportedCheckpoint[];
}

export function listBlocks(blocks: readonly StoredBlock[], withInput: boolean): Listing {
  const read = blocks.filter(isRound).map((block) => readListed(block, withInput));
  const removerFor = checkpointRemovers(withInput ? [] : read.map(({ round }) => round));
  const checkpoints = blocks
    .filter(({ kind }) => kind === 'checkpoint')
    .map((block) => {
      const [first = '', ...lines] = block.text().split('\n');
      const [heading, name] = [first.slice(3).trim(), block.file.name];
      const body = removerFor(heading)(lines.join('\n').trim());
      return { branch: namePart(name), file: name, line: block.line, heading, body };
    });
  return { rounds: read.map(({ listed }) => listed), checkpoint_blocks: checkpoints };
}

function readListed(block: StoredBlock, withInput: boolean): { round: Round; listed: ReportedRound } {
  const { file, line } = block;
  const stored = block.text();
  const sections = sectionsIn(stored, '###');
  // The handoff is listed as it stands, and taking it apart would double the time.
  const round = readRound(
    stored,
    sections.filter(({ title }) => !title.endsWith('Handoff')),
  );
  const clean = withInput ? String : echoRemover(round);
  const { number: n, at, status = '', summary, reply } = withInput ? round : withoutPrompts(round, clean);
  const body = (wanted: string): string => sections.find(({ title }) => title === wanted)?.body ?? '';
  const segments = sections
    .filter(({ title }) => isSegmentTitle(title))
    .map(({ title, body: said }, index) => {
      const segment = round.segments[index];
      return !withInput && segment && isTyped(segment) ? title : clean(`${title}\n${said}`);
    });
  const [branch, handoff] = [namePart(file.name), clean(body('Handoff'))];
  const listed: ReportedRound = { branch, file: file.name, line, n, at, status, summary, reply, handoff, segments };
  if (withInput) listed.input = body('User Input');
  return { round, listed };
}
