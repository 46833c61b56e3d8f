(** * Empirical risk minimisation

    A minimiser's risk exceeds its empirical risk by at most the uniform bound.
    Its empirical risk is the least in the class, and that least value has mean
    at most the infimum of the risks. One point moves it by at most [1 / m], so
    McDiarmid's inequality applies. No best member need exist. *)

From Symbounds Require Export Binary.

Lemma inf_le {I} (f : I -> R) i : bounded f -> inf f <= f i.
Proof.
  intros. pose proof (le_sup (fun i => - f i) i ltac:(boundedness)).
  unfold inf. lra.
Qed.

Lemma le_inf {I} (f : I -> R) c :
  inhabited I -> (forall i, c <= f i) -> c <= inf f.
Proof.
  intros nonempty above. unfold inf.
  enough (sup (fun i => - f i) <= - c) by lra.
  apply sup_le; [easy |]. intros i. specialize (above i). lra.
Qed.

Lemma least_mean_le {Z I} (D : law Z) (F : I -> Z -> R) m a b delta :
  inhabited I -> class_in_range F a b ->
  1 <= INR m -> 0 < delta <= 1 -> a < b ->
  with_confidence (iid D m) delta (fun s =>
    inf (fun i => mean (F i) s)
    <= inf (fun i => D (F i)) + (b - a) * deviation m delta).
Proof.
  intros nonempty range size level wide.
  set (least (s : sample Z m) := inf (fun i => mean (F i) s)).
  assert (mean_least : iid D m least <= inf (fun i => D (F i))).
  { apply le_inf; [easy |]. intros i.
    rewrite <- (expect_mean D (F i) m) by routine.
    apply expect_mono; unfold least; try boundedness. intros s.
    apply (inf_le (fun i => mean (F i) s)). boundedness. }
  eapply with_confidence_mono.
  - apply (mcdiarmid_confidence D m least (b - a)); try routine.
    apply bounded_differences_opp, sup_differences;
      [intros; boundedness | | easy].
    intros i. apply bounded_differences_opp, mean_differences, range.
  - intros s. cbv beta. fold (least s). lra.
Qed.

Section Erm.
Context {Z I : Type} (D : law Z) (y : Z -> R) (F : I -> Z -> R) (m : nat).

Theorem erm delta :
  sign_valued y -> inhabited I -> binary_class F -> margin_swappable D y F m ->
  1 <= INR m -> 0 < delta -> delta < 1 ->
  with_confidence (iid D m) delta (fun s =>
    forall i, minimises_emp_risk y F i s ->
    excess_risk D y F i <= rad D F m + 2 * sqrt (ln (2 / delta) / (2 * INR m))).
Proof.
  intros labels nonempty. intros. eapply with_confidence_halves.
  - apply (binary D y F); routine.
  - apply (least_mean_le D _ m 0 1 _ nonempty (errors_in_range y F)); lra.
  - intros s. cbv beta. rewrite deviation_split by lra.
    intros gaps least i minimiser. specialize (gaps i).
    apply (le_inf _ _ nonempty) in minimiser.
    unfold excess_risk, risk, emp_risk in *. lra.
Qed.

Theorem erm_sample_size delta epsilon :
  sign_valued y -> inhabited I -> binary_class F -> margin_swappable D y F m ->
  1 <= INR m -> 0 < delta -> delta < 1 ->
  rad D F m + sqrt (ln (4 / delta) / (2 * INR m)) <= epsilon / 2 ->
  with_confidence (iid D m) delta (fun s =>
    forall i, minimises_emp_risk y F i s -> excess_risk D y F i <= epsilon).
Proof.
  intros. eapply with_confidence_mono; [now apply erm |].
  intros s excess i minimiser%excess.
  assert (0 <= rad D F m) by (apply rad_nonneg; routine).
  pose proof (deviation_le m 2 4 delta). lra.
Qed.
End Erm.
