(** * Finite classes

    A union bound over the members, each at failure probability [delta / N].
    In general Hoeffding's inequality bounds each member. If only members with
    no loss on the sample matter, there is a faster rate: a loss with mean [p]
    vanishes at [m] points with probability at most [(1 - p)^m], which is at
    most [exp (- m p)]. *)

From Symbounds Require Export Hoeffding UnionBound.

Lemma with_confidence_members {S Z I} (P : law S) (F : I -> Z -> R) N delta
    (A : (Z -> R) -> S -> Prop) :
  size_at_most F N -> 0 < N -> 0 <= delta ->
  (forall i, with_confidence P (delta / N) (A (F i))) ->
  with_confidence P delta (fun s => forall i, A (F i) s).
Proof.
  intros [l [few covers]] some delta_nonneg each.
  apply with_confidence_le with (list_total (fun _ => delta / N) l).
  - eapply with_confidence_mono.
    + now apply (with_confidence_list P _ (fun i => A (F i))).
    + intros s listed i. destruct (covers i) as [j [inside same]].
      rewrite (functional_extensionality _ _ same). now apply listed.
  - rewrite list_total_const. pose proof (div_nonneg delta N delta_nonneg some).
    replace delta with (N * (delta / N)) at 2 by (field; lra). nra.
Qed.

Lemma ln_share N delta : 0 < N -> 0 < delta ->
  ln (1 / (delta / N)) = ln N + ln (1 / delta).
Proof. intros. rewrite !ln_div; auto using Rdiv_lt_0_compat; lra. Qed.

Lemma share_range N delta : 1 <= N -> 0 < delta <= 1 -> 0 < delta / N <= 1.
Proof. intros. split; [apply lt_div_iff | apply div_le_iff]; lra. Qed.

Theorem finite_class {Z I} (D : law Z) (F : I -> Z -> R) m N delta :
  inhabited I -> class_in_range F 0 1 -> size_at_most F N ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 1 <= N ->
  with_confidence (iid D m) delta (fun s => forall i,
    D (F i) <= mean (F i) s + sqrt ((ln N + ln (1 / delta)) / (2 * INR m))).
Proof.
  intros _ range few. intros. rewrite <- ln_share by lra.
  apply (with_confidence_members _ F N delta
    (fun g s => D g <= mean g s + deviation m (delta / N))); try routine.
  intros i. eapply with_confidence_mono.
  - apply (hoeffding_confidence D (F i) m 0 1); try apply share_range;
      auto; lra.
  - intros s. cbv beta. lra.
Qed.

(** ** No loss on the sample *)

Section Consistent.
Context {Z : Type} (D : law Z) (g : Z -> R).
Hypothesis range : in_range g 0 1.

Lemma Pr_no_loss_le_pow m :
  Pr (iid D m) (fun s => total g s = 0) <= (1 - D g) ^ m.
Proof.
  induction m as [| m IH].
  { apply Pr_range. }
  set (p := Pr (iid D m) (fun s => total g s = 0)) in *.
  transitivity (D (fun z => - p * g z + p)).
  - unfold Pr. rewrite iid_S. apply expect_mono; try boundedness. intros z.
    replace (- p * g z + p) with ((1 - g z) * p) by ring.
    unfold p, Pr. rewrite <- expect_scale by boundedness.
    apply expect_mono; try boundedness. intros s. cbn [total].
    pose proof (total_nonneg g s (fun z => proj1 (range z))).
    pose proof (range z). unfold indicator. do 2 destruct (decide _); lra.
  - rewrite expect_affine by boundedness.
    pose proof (expect_between _ D g 0 1 range). cbn [pow]. nra.
Qed.

Lemma Pr_no_loss_le m :
  Pr (iid D m) (fun s => total g s = 0) <= exp (- (INR m * D g)).
Proof.
  rewrite Pr_no_loss_le_pow. transitivity (exp (- D g) ^ m).
  - apply pow_incr. pose proof (exp_ineq1_le (- D g)).
    pose proof (expect_between _ D g 0 1 range). lra.
  - rewrite <- Rpower_pow by apply exp_pos. unfold Rpower.
    rewrite ln_exp. apply exp_le. lra.
Qed.

Lemma no_loss_confidence m delta : 1 <= INR m -> 0 < delta ->
  with_confidence (iid D m) delta
    (fun s => mean g s = 0 -> D g <= ln (1 / delta) / INR m).
Proof.
  intros size delta_positive.
  destruct (Rle_lt_dec (D g) (ln (1 / delta) / INR m)) as [small | large].
  { apply with_confidence_sure; [lra | easy]. }
  apply with_confidence_of_tail with (fun s => total g s = 0).
  - rewrite Pr_no_loss_le, <- (exp_ln delta) by easy. apply exp_le.
    rewrite div_lt_iff, ln_div, ln_1 in large; lra.
  - intros s some_loss no_loss. destruct some_loss.
    rewrite <- (Rmult_0_l (INR m)), <- no_loss. unfold mean. field. lra.
Qed.
End Consistent.

Theorem finite_class_consistent {Z I} (D : law Z) (F : I -> Z -> R) m N delta :
  inhabited I -> class_in_range F 0 1 -> size_at_most F N ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 1 <= N ->
  with_confidence (iid D m) delta (fun s => forall i,
    mean (F i) s = 0 -> D (F i) <= (ln N + ln (1 / delta)) / INR m).
Proof.
  intros _ range few. intros. rewrite <- ln_share by lra.
  apply (with_confidence_members _ F N delta
    (fun g s => mean g s = 0 -> D g <= ln (1 / (delta / N)) / INR m));
    try routine.
  intros i. apply no_loss_confidence; [easy .. |]. apply share_range; lra.
Qed.

Theorem finite_class_consistent_tail {Z I} (D : law Z) (F : I -> Z -> R)
    m N epsilon :
  inhabited I -> class_in_range F 0 1 -> size_at_most F N ->
  1 <= INR m -> 0 <= epsilon -> epsilon < 1 -> 1 <= N ->
  Pr (iid D m) (fun s => exists i, mean (F i) s = 0 /\ D (F i) >= epsilon)
  <= N * Rpower (1 - epsilon) (INR m).
Proof.
  intros _ range few size _ ? ?. rewrite Rpower_pow by lra.
  set (each := (1 - epsilon) ^ m). assert (0 <= each) by (apply pow_le; lra).
  assert (likely : with_confidence (iid D m) (N * each)
    (fun s => forall i, mean (F i) s = 0 -> D (F i) < epsilon)).
  { apply (with_confidence_members _ F N _
      (fun g s => mean g s = 0 -> D g < epsilon)); [easy | lra | nra |].
    intros i. replace (N * each / N) with each by (field; lra).
    destruct (Rlt_le_dec (D (F i)) epsilon); [now apply with_confidence_sure |].
    apply with_confidence_of_tail with (fun s => total (F i) s = 0).
    - rewrite Pr_no_loss_le_pow by easy. apply pow_incr.
      pose proof (expect_between _ D (F i) 0 1 (range i)). lra.
    - intros s some_loss no_loss. destruct some_loss.
      rewrite <- (Rmult_0_l (INR m)), <- no_loss. unfold mean. field. lra. }
  apply with_confidence_iff in likely. rewrite <- likely.
  apply Pr_mono. intros s (i & fits & large) all. specialize (all i fits). lra.
Qed.
