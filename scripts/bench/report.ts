/** The report and the timeline on long journals. */
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { demoJournal } from '../demo/journal';
import { launchChromium } from '../editor/browser';
import { createRepository, type Repository } from '../support/repository';
import { measure, plain, printRow } from './timing';

export async function measureReports(): Promise<void> {
  for (const amount of [5000, 20_000]) {
    console.log(`\n${amount} rounds in one log; against node -e ""`);
    const project = createRepository('shop');
    project.commit('Open the shop', { 'README.md': '# Shop\n' });
    project.write(demoJournal(amount, new Date(), ['main']));
    const untargeted = ['report --since 1w', 'report --rounds --json', 'timeline'];
    measure(project, [
      plain((8 * amount) / 5000, 'log', 'report'),
      ...untargeted.map((words) => ({ ...plain(undefined, 'log', ...words.split(' ')), runs: 3 })),
    ]);
    if (amount === 5000) await measurePage(project);
  }
}

/** Each figure is by the page's own clock, and ends with the frame that shows the result. */
async function measurePage(project: Repository): Promise<void> {
  const browser = await launchChromium();
  const page = await browser.newPage();
  const painted = 'new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))';
  await page.goto(pathToFileURL(join(project.path, '.git/leftoff/journal', 'timeline.html')).href);
  printRow({ name: 'page opens (against 1 s)', milliseconds: await page.evaluate(painted), baseline: 1000, target: 1 });
  const times: number[] = [];
  for (const words of ['c', 'co', 'coupon', 'coupon expiry', 'nowhere', '']) {
    const filter = `{
      const [field, start] = [document.querySelector('input'), performance.now()];
      field.value = '${words}';
      field.dispatchEvent(new Event('input'));
      ${painted}.then((end) => end - start);
    }`;
    times.push(await page.evaluate(filter));
  }
  printRow({ name: 'slowest filter (against 100 ms)', milliseconds: Math.max(...times), baseline: 100, target: 1 });
  await browser.close();
}
