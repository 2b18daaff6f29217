import { realpath } from 'node:fs/promises';
import { basename, isAbsolute, join, relative, sep } from 'node:path';
import { InputError } from '../../core/errors.ts';
import { unreadable } from '../../core/reading.ts';
import { filesUnder, isFolder, isPassedOver } from '../../formats/folder.ts';
import { parseRecord } from '../../formats/record.ts';
import { extensionOf } from '../../formats/rows.ts';
import { name } from '../document.ts';

export interface SourceFile {
  path: string;
  /** Its path within the folder. */
  id: string;
  type: string;
}

export async function sourceFilesAt(path: string): Promise<SourceFile[]> {
  try {
    const root = await realpath(path);
    if (!isFolder(root)) return [sourceFile(path, basename(path))];
    const names = await filesUnder(path, (link) => follows(link, root));
    if (names.length === 0) throw new InputError(`${path}: this folder holds no files`);
    return names.map((inner) => sourceFile(join(path, inner), inner));
  } catch (error) {
    if (error instanceof InputError) throw error;
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw isMissing ? new InputError(`${path}: there is no such file or folder`) : unreadable(path, error);
  }
}

function sourceFile(path: string, inner: string): SourceFile {
  return { path, id: parseRecord(name, inner, path), type: extensionOf(path).slice(1) };
}

/** Only into a hidden folder, as in a Kubernetes volume. Any other target is read under its own name, and so once. */
async function follows(link: string, root: string): Promise<boolean> {
  const target = await realpath(link).catch(() => {
    throw new InputError(`${link}: this link leads nowhere. Mend or remove it.`);
  });
  const inner = relative(root, target);
  const steps = inner.split(sep);
  if (steps[0] === '..' || isAbsolute(inner)) {
    throw new InputError(`${link}: this link leads outside the folder. Put a copy in its place, or remove it.`);
  }
  return steps.some(isPassedOver);
}
