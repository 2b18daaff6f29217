import { test } from 'node:test';
import { checkContract } from 'trishield';

test('drop-echo keeps the contract', () => checkContract('./drop-echo.ts', { depth: 10 }));
