export const offline = {
  guest: 'No connection. The computer, puzzles and school still work on this device.',
  account: 'No connection. What you play on this device is practice, and earns nothing.',
  needsServer: 'That needs a connection.',
  unsaved: 'This browser’s storage is full or switched off, so games on this device will be lost when the page closes. Games on the server are safe.',
};
