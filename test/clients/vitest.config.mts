import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/clients/*.test.ts'],
    globalSetup: [
      'test/clients/support/install.ts',
      'test/clients/support/install-mem0.ts',
      'test/clients/support/install-gh.ts',
      'test/support/build.ts',
    ],
    setupFiles: ['test/support/isolate.ts'],
    // A client gives a hook only seconds, so they must not starve each other.
    fileParallelism: false,
    reporters: ['verbose'],
    testTimeout: 300_000,
    expect: { poll: { timeout: 90_000, interval: 100 } },
  },
});
