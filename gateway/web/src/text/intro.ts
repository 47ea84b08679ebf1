export const intro = {
  name: 'Intro',
  skip: 'Skip the intro',
  music: 'Music',
  listen: 'Play with music',
};
