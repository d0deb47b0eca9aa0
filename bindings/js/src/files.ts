// Where a level's files come from: Node's file system, or memory.

/** Each file's content by its path, with `/` between folders. */
export type FileContents = Readonly<Record<string, string | Uint8Array>>;

/** What the module asks for. */
export interface Files {
  /** Undefined if there is no such file. */
  read(path: string): Uint8Array | undefined;
  /** The names in a folder; none if it is no folder. */
  list(folder: string): string[];
  /** A path from the root. */
  resolve(path: string): string;
}

export function inMemory(contents: FileContents): Files {
  const resolve = (path: string) => {
    const parts: string[] = [];
    for (const part of path.split("/")) {
      if (part === "..") parts.pop();
      else if (part !== "" && part !== ".") parts.push(part);
    }
    return `/${parts.join("/")}`;
  };
  const files = new Map(Object.entries(contents).map(([path, content]) => [resolve(path), content]));
  return {
    resolve,
    read(path) {
      const content = files.get(resolve(path));
      return typeof content === "string" ? new TextEncoder().encode(content) : content;
    },
    list(folder) {
      const start = resolve(folder).replace(/\/?$/, "/");
      const within = [...files.keys()].filter((path) => path.startsWith(start));
      return [...new Set(within.map((path) => path.slice(start.length).split("/")[0]))];
    },
  };
}

export function onDisk(): Files {
  // An import would have bundlers look for these in a browser too.
  const fs = globalThis.process?.getBuiltinModule?.("node:fs");
  if (!fs) throw new Error("there is no file system here; give the level's `files`");
  const paths = process.getBuiltinModule("node:path");
  const MOST_BYTES = 64 << 20;
  return {
    resolve: (path) => paths.resolve(path).replaceAll(paths.sep, "/"),
    read(path) {
      if (!fs.existsSync(path)) return undefined;
      const found = fs.statSync(path);
      // A pipe or a device could keep the reader waiting for ever.
      if (!found.isFile()) throw new Error("it is not a file");
      if (found.size > MOST_BYTES) throw new Error("it is larger than the limit of 64 MiB");
      return fs.readFileSync(path);
    },
    list(folder) {
      try {
        return fs.readdirSync(folder);
      } catch {
        return [];
      }
    },
  };
}
