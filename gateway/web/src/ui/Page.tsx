import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { screenTitle } from '../shell/title';
import type { Loaded } from '../state/hooks';
import { common } from '../text/common';

export function useTitle(title: string): void {
  useEffect(() => {
    screenTitle.value = title;
  }, [title]);
}

interface PageProps {
  title: string;
  /** A few words above the headline. */
  kicker?: string;
  /** A sentence below it. */
  lead?: string;
  narrow?: boolean;
  children?: ComponentChildren;
}

/** A screen with a headline, which is also the window's title. */
export function Page({ title, kicker, lead, narrow, children }: PageProps) {
  useTitle(title);
  return (
    <div class={narrow ? 'page narrow' : 'page'}>
      <div class="headline">
        {kicker && <p class="kicker">{kicker}</p>}
        <h1>{title}</h1>
        {lead && <p class="lead">{lead}</p>}
      </div>
      {children}
    </div>
  );
}

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="section">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** What `useLoad` brought, or that it is on its way, or why it is not. */
export function Await<T>({ loaded, children }: { loaded: Loaded<T>; children: (value: T) => ComponentChildren }) {
  if (loaded.value !== undefined) return <>{children(loaded.value)}</>;
  if (!loaded.error) return <p class="empty">{common.loading}</p>;
  return (
    <p class="empty">
      {loaded.error}{' '}
      <button class="button small" onClick={loaded.reload}>
        {common.tryAgain}
      </button>
    </p>
  );
}
