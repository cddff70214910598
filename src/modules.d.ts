/** The bundler imports the config as text, since it is JSON5. */
declare module "*/openclaw.json" {
  const text: string;
  export default text;
}
