export { default } from "../../toolkit/plugin/templates/rust/grammar.js";
