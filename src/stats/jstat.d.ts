declare module "jstat" {
  const jStat: {
    studentt: { inv(probability: number, degreesOfFreedom: number): number };
    beta: { inv(probability: number, alpha: number, beta: number): number };
  };
  export default jStat;
}
