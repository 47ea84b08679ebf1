// Bundles src/ into dist/, which is committed and embedded. The same source and
// lock file give the same bytes.
import { readFile, rm, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';
import { wholeShell } from './chunks';
import { plainDescriptors } from './descriptors';
import { licences } from './licences';
import { portraitCredit, portraits } from './portraits';
import { words } from './words';

const target = ['es2022', 'chrome111', 'firefox115', 'safari16.4'];
const icons = { 180: 'src/device/icons/180.png', 192: 'src/device/icons/192.png', 512: 'src/device/icons/512.png' };
const address = (path: string) => path.replace(/^dist/, '');

/** Workers are classic scripts, which share no chunk with the page. */
async function buildWorker(source: string, entryNames: string): Promise<string> {
  const { metafile } = await build({ entryPoints: [source], outdir: 'dist', entryNames, bundle: true, minify: true, target, metafile: true, logLevel: 'warning' });
  return address(Object.keys(metafile.outputs).join());
}

await rm('dist', { recursive: true, force: true });
await buildWorker('src/device/worker/service.ts', 'service-worker');
const deviceWorker = await buildWorker('src/device/worker/main.ts', 'assets/device-worker-[hash]');
const { metafile } = await build({
  entryPoints: ['src/main.ts', 'src/style/main.css', 'src/style/later.css', 'src/icon.svg', ...Object.values(icons)],
  outdir: 'dist/assets',
  entryNames: '[name]-[hash]',
  chunkNames: '[name]-[hash]',
  assetNames: '[name]-[hash]',
  loader: { '.woff2': 'file', '.svg': 'copy', '.png': 'copy' },
  plugins: [plainDescriptors, portraits, wholeShell, words('src/start.tsx')],
  bundle: true,
  splitting: true,
  minify: true,
  format: 'esm',
  target,
  charset: 'utf8',
  metafile: true,
  logLevel: 'warning',
});

const outputs = Object.entries(metafile.outputs);

function builtFrom(source: string): string {
  const found = outputs.find(([, output]) => source in output.inputs);
  if (!found) throw new Error(`nothing was built from ${source}`);
  return found[0];
}

// Naming what the script imports saves a round trip, and lets a test weigh the first screen.
const script = builtFrom('src/main.ts');
const needed = new Set([script, builtFrom('src/start.tsx')]);
for (const path of needed) {
  for (const { kind, path: imported } of metafile.outputs[path]?.imports ?? []) {
    if (kind === 'import-statement') needed.add(imported);
  }
}
needed.delete(script);
// The letters of Polish headlines are fetched only by a page that has some.
const fonts = outputs.map(([path]) => path).filter((path) => path.endsWith('.woff2') && !path.includes('latin-ext'));

const head = [
  `<link rel="icon" href="${address(builtFrom('src/icon.svg'))}">`,
  `<link rel="apple-touch-icon" href="${address(builtFrom(icons[180]))}">`,
  `<link rel="manifest" href="/manifest.webmanifest">`,
  `<meta name="device-worker" content="${deviceWorker}">`,
  `<link rel="stylesheet" href="${address(builtFrom('src/style/main.css'))}">`,
  `<meta name="later-styles" content="${address(builtFrom('src/style/later.css'))}">`,
  ...fonts.sort().map((path) => `<link rel="preload" as="font" crossorigin href="${address(path)}">`),
  ...[...needed].sort().map((path) => `<link rel="modulepreload" href="${address(path)}">`),
  `<script type="module" src="${address(script)}"></script>`,
];
const page = await readFile('src/index.html', 'utf8');
await writeFile('dist/index.html', page.replace('<!-- assets -->', head.join('\n')));

// The rook stands well inside each icon, so any mask may be put over it.
const manifest = {
  id: '/',
  name: 'Rookery',
  start_url: '/',
  display: 'standalone',
  background_color: '#ffffff',
  theme_color: '#111111',
  categories: ['games'],
  icons: ([192, 512] as const).flatMap((size) =>
    ['any', 'maskable'].map((purpose) => ({ src: address(builtFrom(icons[size])), sizes: `${size}x${size}`, type: 'image/png', purpose })),
  ),
};
await writeFile('dist/manifest.webmanifest', JSON.stringify(manifest));

await writeFile('dist/licences.txt', [...(await licences(metafile)), portraitCredit].join('\n\n'));
