import { useEffect, useErrorBoundary, useState } from 'preact/hooks';
import { loadLaterWords } from '../language/load';
import { common } from '../text/common';
import { shell } from '../text/shell';
import { Page } from '../ui/Page';
import { routes, type Route, type ScreenProps } from './routes';
import { loadLaterStyles } from './styles';

async function load(route: Route): Promise<void> {
  await Promise.all([loadLaterWords(), loadLaterStyles()]);
  route.screen ??= (await route.load?.())?.default;
}

/** Fetches the other screens ahead of need, since the node that served the page may die. */
export async function loadAllScreens(): Promise<void> {
  for (const route of routes) await load(route).catch(() => {});
}

/** A route's screen, once its chunk has come. */
export function Outlet({ route, params }: { route: Route } & ScreenProps) {
  const [crashed] = useErrorBoundary((error) => console.error(error)) as [unknown, unknown];
  const [outcome, setOutcome] = useState<'loaded' | 'failed'>();
  useEffect(() => {
    if (route.screen) return setOutcome('loaded');
    load(route).then(
      () => setOutcome('loaded'),
      () => setOutcome('failed'),
    );
  }, [route]);

  if (crashed || outcome === 'failed') {
    return (
      <Page title={shell.failed} lead={shell.failedBody} narrow>
        <button class="button primary" onClick={() => location.reload()}>
          {shell.reload}
        </button>
      </Page>
    );
  }
  return route.screen ? <route.screen params={params} /> : <p class="empty">{common.loading}</p>;
}

export function NotFound({ why = shell.notFoundBody }: { why?: string }) {
  return (
    <Page title={shell.notFound} lead={why} narrow>
      <a class="button primary" href="/">
        {shell.frontPage}
      </a>
    </Page>
  );
}
