// A preload (node --import) that numbers the calls that change the disk under STEPS_FOLDER, and dies by SIGKILL at the
// one that KILL_AT names. A write is two steps: before it, and with half of its bytes written.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const { STEPS_FOLDER, KILL_AT } = process.env;
const CHANGING = 'appendFile copyFile link mkdir open rename rm rmdir symlink truncate unlink writeFile'.split(' ');
const { writeFileSync } = fs;
let steps = 0;

function step(lastAct = () => {}) {
  if (++steps !== Number(KILL_AT)) return;
  lastAct();
  process.kill(process.pid, 'SIGKILL');
}

function count(owner, name) {
  const original = owner[name];
  owner[name] = (path, ...rest) => {
    if (String(path).startsWith(STEPS_FOLDER)) {
      step();
      const [content] = rest;
      if (/^(write|append)File/.test(name))
        step(() => writeFileSync(path, content.slice(0, content.length >> 1), { flag: 'a' }));
    }
    return original(path, ...rest);
  };
}

for (const name of CHANGING) {
  count(fs.promises, name);
  for (const variant of [name, `${name}Sync`]) count(fs, variant);
}
syncBuiltinESMExports();
