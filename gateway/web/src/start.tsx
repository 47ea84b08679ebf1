import { render } from 'preact';
import { followLanguage } from './language/follow';
import { followPairing } from './screens/play/Bars';
import { followTournaments } from './screens/tournament/TournamentBars';
import { App } from './shell/App';
import { followLook } from './shell/look';
import { wakeOnGestures } from './sound/speaker';
import { dropStrayTaps } from './ui/taps';

followLanguage();
followLook();
followPairing();
followTournaments();
wakeOnGestures();
dropStrayTaps();
render(<App />, document.getElementById('app') ?? document.body);
