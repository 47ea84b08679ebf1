let later: Promise<unknown> | undefined;

/** Adds style/later.css, whose address the build writes into the page. */
export async function loadLaterStyles(): Promise<void> {
  await (later ??= new Promise((onload, onerror) => {
    const href = document.querySelector<HTMLMetaElement>('meta[name=later-styles]')?.content;
    document.head.append(Object.assign(document.createElement('link'), { rel: 'stylesheet', href, onload, onerror }));
  }));
}
