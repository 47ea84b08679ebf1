// Bundles the console into gateway/console/dist, which is committed and embedded.
import { rm, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';
import { licences } from '../licences';

const outdir = '../console/dist';

await rm(outdir, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ['console/index.html', 'console/main.tsx', 'console/style.css', 'src/icon.svg'],
  outdir,
  entryNames: '[name]',
  assetNames: '[name]',
  loader: { '.woff2': 'file', '.svg': 'copy', '.html': 'copy' },
  bundle: true,
  minify: true,
  format: 'esm',
  target: ['es2022', 'chrome111', 'firefox115', 'safari16.4'],
  charset: 'utf8',
  metafile: true,
  logLevel: 'warning',
});
await writeFile(`${outdir}/licences.txt`, (await licences(metafile)).join('\n\n'));
