export const gameTools = () => [];
