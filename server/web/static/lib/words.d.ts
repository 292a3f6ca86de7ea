/** A page's strings in one language. */
export type Words = { [key: string]: string | string[] | ((...values: any[]) => string) | Words };
