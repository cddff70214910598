/** Written by scripts/build-dashboard.mjs. */
declare module "#dashboard" {
  const page: { html: string; scriptHash: string; styleHash: string };
  export default page;
}
