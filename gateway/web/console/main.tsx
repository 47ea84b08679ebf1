import { render } from 'preact';
import { watchCluster } from './api/cluster';
import { watchMetrics } from './api/metrics';
import { App } from './App';

watchCluster();
watchMetrics();
const root = document.getElementById('app');
if (root) render(<App />, root);
