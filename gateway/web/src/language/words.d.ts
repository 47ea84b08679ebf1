/** Made by the build: for each translation, its areas beside the English ones. */
declare module 'words' {
  type Area = Record<string, object>;
  export type Part = () => Promise<{ default: [english: Area, translated: Area][] }>;
  const translations: Record<string, { first: Part; later: Part } | undefined>;
  export default translations;
}
