// Modules that scripts/bundle.js supplies.

declare module 'build:languages' {
  const languages: readonly import('bson-transpilers').Language[];
  export default languages;
}

declare module 'build:worker' {
  const script: string;
  export default script;
}

declare module '*.css' {
  const text: string;
  export default text;
}
