declare module "*.css";

declare module "*.txt" {
  const text: string;
  export default text;
}

declare module "*.csv" {
  const text: string;
  export default text;
}
