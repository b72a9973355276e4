import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bundle, writeBundle } from '../bundle';
import { demoJournal } from '../demo/journal';
import { launchChromium } from '../editor/browser';
import { createRepository } from '../support/repository';

export async function shootTimeline(): Promise<void> {
  writeBundle(await bundle(), 'dist');
  const shop = createRepository('tea-shop');
  shop.env.GIT_AUTHOR_DATE = '2026-03-06T15:55:00';
  shop.commit('Open the shop', { 'README.md': '# Tea shop\n' });
  shop.git('switch', '--create', 'feat/coupons');
  shop.env.GIT_AUTHOR_DATE = '2026-03-06T16:12:00';
  shop.commit('Add the coupon table', { 'db/coupons.sql': 'create table coupons;\n' });
  shop.write(demoJournal(190, new Date('2026-03-06T16:20:00')));
  shop.leftoff('log', 'timeline', '--all-branches');
  const browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: 1000, height: 1090 }, locale: 'en-US' });
  await page.goto(pathToFileURL(join(shop.path, '.git/leftoff/journal', 'timeline.html')).href);
  await page.locator('summary').first().click();
  await page.locator('dl').waitFor();
  await page.screenshot({ path: 'docs/images/timeline-light.png' });
  await browser.close();
}
