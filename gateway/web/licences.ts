import { readFile } from 'node:fs/promises';
import type { Metafile } from 'esbuild';

/** The notices of the packages whose code or fonts a bundle carries. */
export function licences(metafile: Metafile): Promise<string[]> {
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
  const packages = new Set(inputs.flatMap((path) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []));
  return Promise.all(
    [...packages].sort().map(async (name) => {
      const { license } = JSON.parse(await readFile(`node_modules/${name}/package.json`, 'utf8')) as { license: string };
      // The protobuf runtime has its notices at the head of its files instead.
      const heads = ['create.js', 'wire/varint.js'].map((file) => `dist/esm/${file}`);
      const texts = await Promise.all((name === '@bufbuild/protobuf' ? heads : ['LICENSE']).map((file) => readFile(`node_modules/${name}/${file}`, 'utf8')));
      return [`${name}: ${license}`, ...texts.map((text) => /^(\/\/.*\n)+/.exec(text)?.[0].replace(/^\/\/ ?/gm, '') ?? text)].join('\n\n');
    }),
  );
}
