/** Setting `wanted` makes the workspace open the dialog for a model's code, which the kit cannot import itself. */
export const modelReview = $state<{ wanted: { name: string; hash?: string } | null }>({ wanted: null });
