// Gives the bundle the translations, as the module `words`. Each folder in src/text is a language, and becomes
// two chunks: the areas that the first screen imports, and the rest.
import { readdirSync } from 'node:fs';
import { build, type Plugin } from 'esbuild';

const catalogue = 'src/text';

export const translations = (): string[] =>
  readdirSync(catalogue, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : [])).sort();

/** The files of a language, or with none of the English. */
export const areas = (language = ''): string[] => readdirSync(`${catalogue}/${language}`).filter((name) => name.endsWith('.ts')).sort();

/** The files that a module imports, however indirectly, leaving out what it fetches on demand. */
async function importedBy(entry: string): Promise<Set<string>> {
  const eagerOnly: Plugin = {
    name: 'eager-only',
    setup: (pass) => pass.onResolve({ filter: /./ }, ({ kind, path }) => (kind === 'dynamic-import' || path === 'words' ? { external: true } : undefined)),
  };
  const { metafile } = await build({ entryPoints: [entry], plugins: [eagerOnly], packages: 'external', bundle: true, write: false, metafile: true, format: 'esm' });
  return new Set(Object.keys(metafile.inputs));
}

export const words = (firstScreen: string): Plugin => ({
  name: 'words',
  async setup(bundle) {
    const early = await importedBy(firstScreen);
    const index = () => {
      const lines = translations().map((language) => `${language}: { first: () => import('words/${language}-first'), later: () => import('words/${language}-later') },`);
      return `export default { ${lines.join('\n')} };`;
    };
    const chunk = (language: string, first: boolean) => {
      const files = areas(language).filter((area) => early.has(`${catalogue}/${area}`) === first);
      const imports = files.map((area, i) => `import * as e${i} from './${area}'; import * as t${i} from './${language}/${area}';`);
      return `${imports.join('\n')}\nexport default [${files.map((_, i) => `[e${i}, t${i}]`).join()}];`;
    };
    bundle.onResolve({ filter: /^words($|\/)/ }, ({ path }) => ({ path, namespace: 'words' }));
    bundle.onLoad({ filter: /./, namespace: 'words' }, ({ path }) => {
      const [, language, part] = /^words\/(\w+)-(\w+)$/.exec(path) ?? [];
      return { contents: language ? chunk(language, part === 'first') : index(), resolveDir: catalogue };
    });
  },
});
