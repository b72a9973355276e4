/** What bounds the trail's size. The extension host reads these too, and must not load the rest. */

/** The edits of a larger file are kept without their text. */
export const MAX_QUOTED_SIZE = 512 * 1024;
export const EXCERPT_LINES = 7;
export const LINE_LENGTH = 200;
export const COMMAND_LENGTH = 500;

/** In one work tree. */
export const KEPT_EDITS = 60;
export const KEPT_COMMANDS = 40;

/** Of the edits, and of the commands. */
export const MOST_SHOWN = 10;
/** So that formatting one file does not push out all other edits. */
export const MOST_OF_A_FILE = 4;
