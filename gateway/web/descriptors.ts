// Generated code holds each schema in base64, which hides its repeated words from gzip. The bundle holds the bytes,
// and encodes them again as it loads.
import { readFile } from 'node:fs/promises';
import type { Plugin } from 'esbuild';

export const plainDescriptors: Plugin = {
  name: 'plain-descriptors',
  setup(bundle) {
    bundle.onLoad({ filter: /_pb\.ts$/ }, async ({ path }) => ({
      loader: 'ts',
      contents: (await readFile(path, 'utf8')).replace(/(?<=fileDesc\()"([^"]+)"/, (_, base64: string) => `btoa(${JSON.stringify(atob(base64))})`),
    }));
  },
};
