(** * The expected largest gap of a finite class

    As in Massart's lemma. Let [W] be the mean of the largest gap. By Jensen's
    inequality [exp (t W)] is at most the mean of the largest exponential, hence
    of the sum of all [N], and each has mean at most [exp (t^2 / (8 m))]. So
    [t W <= ln N + t^2 / (8 m)] for every [t > 0]. *)

From Symbounds Require Export HoeffdingMoment Massart.

Section FiniteClass.
Context {Z I : Type} (D : law Z) (F : I -> Z -> R) (m : nat).

Lemma largest_gap_mgf_le N t :
  inhabited I -> class_in_range F 0 1 -> size_at_most F N ->
  1 <= INR m -> 0 <= t ->
  iid D m (fun s => exp (t * sup (fun i => D (F i) - mean (F i) s)))
  <= N * exp (t ^ 2 / (8 * INR m)).
Proof.
  intros nonempty range (l & few & covers) size nonneg.
  set (term j (s : sample Z m) := exp (t * (D (F j) - mean (F j) s))).
  assert (finite : forall j, bounded (term j))
    by (intros j; unfold term; boundedness).
  transitivity (iid D m (fun s => list_total (fun j => term j s) l)).
  { apply expect_mono; [boundedness | now apply bounded_list_total |].
    intros s. apply exp_sup_le; [easy .. |]. intros i.
    destruct (covers i) as (j & listed & same).
    rewrite (functional_extensionality _ _ same).
    apply (le_list_total (fun j => term j s)); [| easy].
    intros k. apply exp_nonneg. }
  rewrite expect_list_total by easy.
  transitivity (list_total (fun _ => exp (t ^ 2 / (8 * INR m))) l).
  - apply list_total_mono. intros j _. unfold term.
    rewrite (gap_mgf_le D (F j) m 0 1 t (range j) size). apply exp_le. lra.
  - rewrite list_total_const. auto using Rmult_le_compat_r, exp_nonneg.
Qed.

Theorem finite_class_expected N :
  inhabited I -> class_in_range F 0 1 -> size_at_most F N ->
  1 <= INR m -> 1 <= N ->
  expected_gap D F m <= sqrt (ln N / (2 * INR m)).
Proof.
  intros nonempty range few size some. pose proof (ln_nonneg N some).
  assert (0 <= 1 / (4 * INR m)) by (apply div_nonneg; lra).
  replace (ln N / (2 * INR m)) with (1 / (4 * INR m) * (2 * ln N))
    by (field; lra).
  rewrite sqrt_mult by lra.
  apply le_of_quadratic_bound; [easy | apply sqrt_pos |].
  intros t positive. rewrite pow2_sqrt by easy. apply exp_le_inv.
  replace (t ^ 2 * _ / 2) with (t ^ 2 / (8 * INR m)) by (field; lra).
  unfold expected_gap. rewrite exp_plus, exp_ln, <- expect_scale by routine.
  rewrite exp_expect_le by boundedness. apply largest_gap_mgf_le; routine.
Qed.
End FiniteClass.
