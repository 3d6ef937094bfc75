import type { FileKind, Readable, Reading } from "../../engine/generated/types";

/** A file as the browser keeps it. Later releases must open this shape. */
export interface StoredFile extends Readable {
  version: 2;
  kind: FileKind;
  /** False until the user has settled whatever kept it from being read. */
  usable: boolean;
  /** The form in which a small domain travels inside a link. */
  packed?: string;
  /** Edits that do not read as a domain yet. */
  draft?: string;
  /** Choices with which a log does not read yet. */
  draftReading?: Reading;
  /** The choices that a log had while it was read literally, for the links of that time. */
  literalReading?: Reading;
  /** New with each write, so that a tab can tell that another has written. The oldest records have none. */
  revision?: number;
}

/** A file as a tab holds it. */
export interface UserFile extends StoredFile {
  /** Stays the same when the file is changed or renamed. It is not stored. */
  id: number;
}
