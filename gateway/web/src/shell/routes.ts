// Every screen and its address. Each `import()` is a chunk of its own.
import type { FunctionComponent } from 'preact';
import { FrontPage } from '../screens/play/FrontPage';
import type { shell } from '../text/shell';

export type Tab = keyof typeof shell.tabs;

/** A screen is given the values of its address's `:names`. */
export interface ScreenProps {
  params: Record<string, string>;
}

export type Screen = FunctionComponent<ScreenProps>;

export interface Route {
  path: string;
  tab: Tab;
  screen?: Screen;
  load?: () => Promise<{ default: Screen }>;
  /** It needs the height for a board, so the masthead shrinks. */
  board?: boolean;
  /** It is shown without the age check. */
  anyAge?: boolean;
}

export const tabs: { tab: Tab; path: string; piece: string }[] = [
  { tab: 'play', path: '/', piece: 'N' },
  { tab: 'puzzles', path: '/puzzles', piece: 'Q' },
  { tab: 'school', path: '/school', piece: 'P' },
  { tab: 'watch', path: '/watch', piece: 'R' },
  { tab: 'profile', path: '/profile', piece: 'K' },
];

/** The first that matches is shown. */
export const routes: Route[] = [
  { path: '/', tab: 'play', screen: FrontPage },
  { path: '/play/computer', tab: 'play', load: () => import('../screens/play/ComputerRooms') },
  { path: '/play/online', tab: 'play', load: () => import('../screens/play/Online') },
  { path: '/play/correspondence', tab: 'play', load: () => import('../screens/play/Correspondence') },
  { path: '/play/friend', tab: 'play', load: () => import('../screens/play/Friend') },
  { path: '/play/players', tab: 'play', load: () => import('../screens/play/PlayersOnline') },
  { path: '/play/games/:variant', tab: 'play', load: () => import('../screens/play/NewTable') },
  { path: '/table/:id', tab: 'play', board: true, load: () => import('../screens/table/TableScreen') },
  { path: '/tournaments', tab: 'play', load: () => import('../screens/tournament/Tournaments') },
  { path: '/tournaments/new', tab: 'play', load: () => import('../screens/tournament/NewSwiss') },
  { path: '/tournament/:id', tab: 'play', load: () => import('../screens/tournament/TournamentScreen') },
  { path: '/turbo', tab: 'play', load: () => import('../screens/turbo/TurboEvents') },
  { path: '/turbo/practice', tab: 'play', load: () => import('../screens/turbo/Practice') },
  { path: '/room/:id', tab: 'play', board: true, load: () => import('../screens/turbo/RoomScreen') },
  { path: '/puzzles', tab: 'puzzles', load: () => import('../screens/puzzles/Puzzles') },
  { path: '/puzzles/:id', tab: 'puzzles', board: true, load: () => import('../screens/puzzles/PuzzleScreen') },
  { path: '/school', tab: 'school', load: () => import('../screens/school/School') },
  { path: '/school/:lesson', tab: 'school', board: true, load: () => import('../screens/school/LessonScreen') },
  { path: '/guide', tab: 'school', load: () => import('../screens/guide/Guide') },
  { path: '/guide/:chapter', tab: 'school', load: () => import('../screens/guide/ChapterScreen') },
  { path: '/watch', tab: 'watch', load: () => import('../screens/watch/PressBox') },
  { path: '/players', tab: 'profile', load: () => import('../screens/players/FindPlayer') },
  { path: '/player/:name', tab: 'profile', load: () => import('../screens/players/PlayerPage') },
  { path: '/clipping/:id', tab: 'watch', load: () => import('../screens/clipping/Clipping') },
  { path: '/review', tab: 'profile', load: () => import('../screens/review/Reviews') },
  { path: '/review/:id', tab: 'profile', board: true, load: () => import('../screens/review/ReviewScreen') },
  { path: '/profile', tab: 'profile', load: () => import('../screens/profile/Profile') },
  { path: '/profile/sign-up', tab: 'profile', load: () => import('../screens/profile/SignUp') },
  { path: '/profile/recover', tab: 'profile', load: () => import('../screens/profile/Recover') },
  { path: '/profile/account', tab: 'profile', load: () => import('../screens/profile/Account') },
  { path: '/profile/api', tab: 'profile', load: () => import('../screens/profile/ApiTokens') },
  { path: '/profile/tokens', tab: 'profile', load: () => import('../screens/profile/Tokens') },
  { path: '/profile/ratings', tab: 'profile', load: () => import('../screens/profile/Ratings') },
  { path: '/profile/notices', tab: 'profile', load: () => import('../screens/profile/Notices') },
  { path: '/profile/boards', tab: 'profile', load: () => import('../screens/profile/Boards') },
  { path: '/profile/avatars', tab: 'profile', load: () => import('../screens/profile/Avatars') },
  { path: '/profile/leaderboards', tab: 'profile', load: () => import('../screens/profile/Leaderboards') },
  { path: '/profile/games', tab: 'profile', load: () => import('../screens/profile/SavedGames') },
  { path: '/profile/games/:id', tab: 'profile', board: true, load: () => import('../screens/profile/Replay') },
  { path: '/profile/blocked', tab: 'profile', load: () => import('../screens/profile/Blocked') },
  { path: '/profile/settings', tab: 'profile', load: () => import('../screens/profile/Settings') },
  { path: '/delete-account', tab: 'profile', anyAge: true, load: () => import('../screens/profile/DeleteAccount') },
];
