export const device = {
  where: {
    here: 'Play on this device',
    guest: 'It needs no connection, and your progress stays on this device.',
    account: 'This is practice: it earns your account no tokens, XP or rating.',
    engine: (name: string) => `The engine is ${name}.`,
    builtIn: 'The built-in engine plays.',
  },
  noReviewLimit: 'Reviews on this device have no daily limit.',
  readiness: {
    title: 'Offline use',
    screens: 'Screens and languages',
    play: 'Games, puzzles, school and review',
    ready: 'Ready',
    fetching: (share: string) => `Fetching: ${share}`,
    notServed: 'Not offered by this server',
    unavailable: 'Not available',
    failed: {
      insecure: 'This page is not served over HTTPS, so the browser cannot keep it.',
      storage: 'This browser’s storage is full or switched off, so the app cannot be kept. Online play is not affected.',
      network: 'The download broke off. It will go on with the next connection.',
      program: 'This browser could not run the games by itself, so the server does.',
    },
    update: 'A new version is ready. It opens on the front page, between games.',
    install: 'To install the app, choose “Install” or “Add to Home Screen” in the browser’s menu.',
    licence: 'Licence',
    source: 'Source',
  },
};
