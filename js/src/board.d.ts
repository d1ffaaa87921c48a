// The built bundle, which a page loads beside its own small script.
export { default } from "./index";
