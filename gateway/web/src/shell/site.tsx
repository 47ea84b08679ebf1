// What the node has written into the page about the operator's site.
import { shell } from '../text/shell';

const meta = document.querySelector<HTMLMetaElement>('meta[name=site]');

export const siteName = meta?.content ?? 'Rookery';
export const nameplate = siteName === 'Rookery' ? 'The Rookery' : siteName;

export type SitePage = keyof typeof shell.pages;

export const linkTo = (page: SitePage): string | undefined => meta?.dataset[page] || undefined;

/** A longer name than ours is set smaller, to take the same room. A Chinese character is two letters wide. */
export function Nameplate() {
  return <span style={{ fontSize: `${Math.min(1, 11 / nameplate.replace(/[\u2e80-\uffff]/g, '..').length)}em` }}>{nameplate}</span>;
}

/** A link to one of the operator's pages, or nothing if they have none. It leaves the game open. */
export function SiteLink({ to }: { to: SitePage }) {
  const href = linkTo(to);
  return href ? (
    <a href={href} target="_blank">
      {shell.pages[to]}
      {href.startsWith('mailto:') && ` (${href.slice(7)})`}
    </a>
  ) : null;
}
