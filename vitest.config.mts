import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/editor/**', 'test/clients/**', 'test/shipping/**'],
    globalSetup: ['test/support/build.ts'],
    setupFiles: ['test/support/isolate.ts'],
    // The tests mostly wait for git, so no core is held back.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
