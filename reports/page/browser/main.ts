import { filterIn } from '../../trials/filter.ts';
import { Store } from './store.ts';
import { TrialBrowser } from './trial-browser.ts';

let browser: TrialBrowser | undefined;

function followAddress(): void {
  const filter = filterIn(location.hash);
  if (!filter) {
    browser?.close();
    return;
  }
  browser ??= new TrialBrowser(new Store());
  browser.open(filter);
}

addEventListener('hashchange', followAddress);
followAddress();
