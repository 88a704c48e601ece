// What the page and its worker say to each other. The page sends one order at a time.

export type Entry = {
  /** Differs after each write. */
  version: number;
  data: Uint8Array<ArrayBuffer> | Blob;
};

/** A file that was written, or with no `entry` removed. `before` is the version that it takes the place of. */
export type Change = { path: string; entry: Entry | null; before: number | null };

/** A folder on the user's disk, and the path that the engine knows it by. */
export type Folder = { root: string; handle: FileSystemDirectoryHandle };

/** A published game: the address of its zip, its folder's name, and the database for a player's own lists. */
export type Game = { address: string; id: string; database: string };

export type Order =
  | { do: "start"; deck: string | null; folder: Folder | null; game: Game | null; unsaved: Change[] }
  | { do: "open"; deck: string | null; folder: Folder | null }
  | { do: "answer"; address: string; body?: string | Blob; asPicture?: boolean }
  | { do: "delete"; folder: string };

export type Answer = { status: number; mediaType: string; bytes: Uint8Array<ArrayBuffer>; picture?: string };

/** Why changes are only in memory. */
export type Trouble = "full" | "clash" | "refused";

export type Outcome = {
  answer: Answer | null;
  /** The file of the deck that is now open. */
  deck: string | null;
  /** The paths that the order wrote. */
  written: string[];
  /** All the changes that are only in memory, if they are not as they were last told. */
  unsaved: Change[] | null;
  trouble: Trouble | null;
};

export type Progress = { task: string; done: number; total: number };

export type Failure = { cause: "memory" | "download" | "fault"; detail: string };

export type Report = { outcome: Outcome } | { progress: Progress } | { isSaving: true } | { failure: Failure };
