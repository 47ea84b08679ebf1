import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { DeviceBars, selfSufficient } from '../device/DeviceBars';
import { Engagements, loadBars } from '../engagements/Engagements';
import { Announcements } from '../feedback/Announcements';
import { greet, Intro } from '../intro/Intro';
import { recall, remember } from '../state/device';
import { changeSettings, playerId, server, settings } from '../state/session';
import { shell } from '../text/shell';
import { Button } from '../ui/controls';
import { match, path } from './address';
import { AgeCheck } from './AgeCheck';
import { ConnectionBanner, SignedOutBar, SuspendedBar, Toasts } from './Banners';
import { Masthead, Tabs } from './Masthead';
import { loadAllScreens, NotFound, Outlet } from './Outlet';
import { routes } from './routes';
import { SiteLink } from './site';

const loadAheadMs = 1500;

export function App() {
  const [oldEnough, setOldEnough] = useState(() => recall('age-checked') === 'yes');
  const main = useRef<HTMLElement>(null);
  const address = path.value;
  const route = routes.find((r) => match(r.path, address));
  const admitted = oldEnough || Boolean(route?.anyAge);

  // Nothing is sent before the age check.
  useEffect(() => {
    if (!admitted) return;
    server();
    const timer = setTimeout(() => void Promise.allSettled([loadBars(), loadAllScreens()]), loadAheadMs);
    return () => clearTimeout(timer);
  }, [admitted]);
  useLayoutEffect(() => {
    if (oldEnough) greet();
  }, [oldEnough]);
  // A screen reader starts each screen from its top.
  useEffect(() => () => main.current?.focus({ preventScroll: true }), [address]);

  const pass = () => {
    remember('age-checked', 'yes');
    setOldEnough(true);
  };
  const screen = () => {
    if (!admitted) return <AgeCheck onPassed={pass} />;
    if (!route) return <NotFound />;
    if (!playerId.value) return <p class="empty">{shell.connecting}</p>;
    return <Outlet key={playerId.value + address} route={route} params={match(route.path, address) ?? {}} />;
  };
  return (
    <div class={admitted && route?.board ? 'sheet with-board' : 'sheet'}>
      <a class="skip" href="#main">
        {shell.skip}
      </a>
      <Masthead />
      {admitted && <Tabs current={route?.tab} />}
      <main id="main" ref={main} tabIndex={-1}>
        {!selfSufficient(address) && <ConnectionBanner />}
        <SignedOutBar />
        <SuspendedBar />
        <DeviceBars board={Boolean(route?.board)} />
        {admitted && <Engagements board={Boolean(route?.board)} />}
        {screen()}
        {settings.value.focusMode && (
          <p class="leave-focus">
            <Button class="small" onClick={() => changeSettings({ focusMode: false })}>
              {shell.leaveFocus}
            </Button>
          </p>
        )}
        <Toasts />
        <Announcements />
        <Intro />
      </main>
      <footer class="colophon">
        <SiteLink to="terms" />
        <SiteLink to="safety" />
        <SiteLink to="support" />
        <a href="/licences.txt" target="_blank">
          {shell.licences}
        </a>
        <a href="/delete-account">{shell.deleteAccount}</a>
      </footer>
    </div>
  );
}
