/** Where each piece of each file goes under a plan. */
import type { Piece } from '../pieces';
import { notesOf } from './kept-file';
import type { Group } from './plan';
import type { Source, StockedRound } from './stock';

/** A round, with the checkpoints and notes that travel with it. */
interface Parcel {
  round: StockedRound;
  pieces: Piece[];
}

export interface Moves {
  arriving: Map<Group, Parcel[]>;
  /** For each file that gives a round: what it is left with. */
  staying: Map<Source, Piece[]>;
}

/** `mayGo` says whether a file is given up once it has no round. All that it holds then follows its rounds. */
export function planMoves(groups: readonly Group[], mayGo: (source: Source) => boolean): Moves {
  const owners = new Map<Piece, { group: Group; parcel: Parcel }>();
  const arriving = new Map(
    groups.map((group) => [group, group.rounds.map((round) => ({ round, pieces: [round.piece] }))]),
  );
  for (const [group, parcels] of arriving)
    for (const parcel of parcels) owners.set(parcel.round.piece, { group, parcel });
  const givers = new Set(groups.flatMap(({ rounds }) => rounds.map(({ source }) => source)));
  const staying = new Map<Source, Piece[]>();
  for (const source of givers) {
    const isKept = source.kind === 'kept';
    const dissolves = mayGo(source) && source.rounds.every(({ piece }) => owners.has(piece));
    const follows = ({ kind }: Piece): boolean => kind === 'checkpoint' || (isKept && dissolves);
    const [left, leading]: [Piece[], Piece[]] = [[], isKept && dissolves ? notesOf(source) : []];
    let last: Parcel | undefined;
    let sinceCheckpoint = new Set<Group | undefined>();
    for (const piece of source.pieces) {
      const owner = owners.get(piece);
      if (piece.kind === 'round') {
        last = owner?.parcel;
        last?.pieces.unshift(...leading.splice(0));
        sinceCheckpoint.add(owner?.group);
        if (!owner) left.push(piece);
        continue;
      }
      // A checkpoint over several topics belongs to none of them.
      const isAlong = follows(piece) && (dissolves || sinceCheckpoint.size === 1);
      (isAlong ? (last?.pieces ?? (dissolves ? leading : left)) : left).push(piece);
      if (piece.kind === 'checkpoint') sinceCheckpoint = new Set();
    }
    staying.set(source, left);
  }
  return { arriving, staying };
}

/** A kept file's own pieces as parcels, so that others can come between them. `before` stands above its first round. */
export function parcelsOf(source: Source, pieces: readonly Piece[]): { before: Piece[]; parcels: Parcel[] } {
  const rounds = new Map(source.rounds.map((round) => [round.piece, round]));
  const [before, parcels]: [Piece[], Parcel[]] = [notesOf(source), []];
  for (const piece of pieces) {
    const round = rounds.get(piece);
    if (round) parcels.push({ round, pieces: [] });
    (parcels.at(-1)?.pieces ?? before).push(piece);
  }
  return { before, parcels };
}
