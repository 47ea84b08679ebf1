import type { Page } from 'playwright-core';

/** The texts on a page that are cut off, or that run out of their box or off the screen. */
export function clipped(page: Page): Promise<string[]> {
  // This runs in the page, where it can name no function of its own.
  return page.evaluate(() => {
    const slack = 1.5;
    const found = new Set<string>();
    const texts = document.createTreeWalker(document.querySelector('dialog[open]') ?? document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const words = texts.currentNode.textContent?.trim();
      const holder = texts.currentNode.parentElement;
      // A seat's name and notes end in an ellipsis, so that they never move the board.
      if (!words || !holder?.checkVisibility() || holder.closest('.unseen, .skip, svg, .seat > p')) continue;
      const range = document.createRange();
      range.selectNode(texts.currentNode);
      const { left, right, top, bottom, height } = range.getBoundingClientRect();
      // A font's box stands a little proud of a tight line.
      const overhang = height / range.getClientRects().length / 3;
      let passed = 0;
      for (let box: Element | null = holder; box; box = box.parentElement) {
        const { display, overflowX, overflowY, position, backgroundColor, borderTopStyle } = getComputedStyle(box);
        if (display === 'inline' || display === 'contents') continue;
        const edges = box.getBoundingClientRect();
        const scrolls = overflowX === 'auto' || overflowX === 'scroll';
        if (scrolls && box.tagName !== 'DIALOG') break;
        const framed = overflowY !== 'visible' || borderTopStyle !== 'none' || backgroundColor !== 'rgba(0, 0, 0, 0)';
        const across = left < edges.left - slack || right > edges.right + slack;
        const down = !scrolls && (top < edges.top - overhang || bottom > edges.bottom + overhang);
        // Only the nearest box and those that can be seen count: a board may well be wider than its column.
        const nearest = !passed++;
        if (((nearest || framed) && across) || (framed && down) || left < -slack || right > innerWidth + slack) {
          found.add(`“${words}” in <${box.tagName.toLowerCase()} class="${box.getAttribute('class') ?? ''}">`);
          break;
        }
        if (position === 'absolute' || position === 'fixed') break;
      }
    }
    return [...found];
  });
}
