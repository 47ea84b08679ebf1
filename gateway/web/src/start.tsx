import { render } from 'preact';
import { followEngagements } from './engagements/Engagements';
import { followLanguage } from './language/follow';
import { App } from './shell/App';
import { followLook } from './shell/look';
import { wakeOnGestures } from './sound/speaker';
import { restoreSignIn } from './state/cookie';
import { dropStrayTaps } from './ui/taps';

followLanguage();
followLook();
followEngagements();
wakeOnGestures();
dropStrayTaps();
void restoreSignIn()
  .catch(console.warn)
  .then(() => render(<App />, document.getElementById('app') ?? document.body));
