// What `web/bind` makes from src/lib.rs.

export class Engine {
  constructor(deck?: string | null);
  answer(address: string, body?: Uint8Array | null): Reply;
  openDeck(): string | undefined;
  free(): void;
}

export class Reply {
  readonly status: number;
  readonly mediaType: string;
  intoBytes(): Uint8Array<ArrayBuffer>;
}

export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
