/** The model whose code is about to be shown. Any list of problems can ask for that, without knowing the dialog. */
export const modelReview = $state<{ wanted: { name: string; hash?: string } | null }>({ wanted: null });
