import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll } from 'vitest';

fc.configureGlobal({ seed: 20270102 });

// Each test file gets its own scratch folder and an empty call cache. Downloaded models are shared.
const scratch = mkdtempSync(join(tmpdir(), 'trishield-test-'));
process.env.TRISHIELD_TEST_SCRATCH = scratch;
process.env.TRISHIELD_CACHE = join(scratch, 'cache');
process.env.TRISHIELD_STATE = join(scratch, 'state');
afterAll(() => rmSync(scratch, { recursive: true, force: true }));
