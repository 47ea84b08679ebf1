// esbuild makes a chunk for every set of entry points that share a file. Left alone, that cuts the first screen into
// dozens of files, more with each new screen, and they gzip poorly. If all that is fetched on demand imports the
// shell, it shares all of the shell's files, and those stay together.
import { relative, resolve } from 'node:path';
import type { Plugin } from 'esbuild';

const shell = 'src/shell/App.tsx';
const routes = 'src/shell/routes.ts';
/** It runs before the shell may be evaluated. */
const loader = 'src/main.ts';

export const wholeShell: Plugin = {
  name: 'whole-shell',
  setup(bundle) {
    bundle.onResolve({ filter: /^\./ }, ({ kind, importer, path, resolveDir }) => {
      if (kind !== 'dynamic-import' || importer === resolve(loader)) return undefined;
      return { path: relative('.', resolve(resolveDir, path)), namespace: 'on-demand', pluginData: importer === resolve(routes) };
    });
    bundle.onLoad({ filter: /./, namespace: 'on-demand' }, ({ path, pluginData: isScreen }) => ({
      contents: `import './${shell}'; export ${isScreen ? '{ default }' : '*'} from './${path}';`,
      resolveDir: '.',
    }));
  },
};
