import { linkTo, SiteLink, type SitePage } from '../shell/site';

/** A sentence that leads to one of the operator's pages. Without that page it is left out. */
export function SiteNote({ to, children }: { to: SitePage; children: string }) {
  return linkTo(to) ? (
    <p class="note">
      {children} <SiteLink to={to} />
    </p>
  ) : null;
}
