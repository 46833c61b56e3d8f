(** * The margin bound for many classes

    The score of the right class is a sum of [k] scores, each times an
    indicator. The best other score is a maximum of [k], and
    [max (u, v) = (u + v + |u - v|) / 2] costs no more than a sum. By the
    contraction lemma the margins so have at most [2 k] times the complexity of
    the scores, and the margin bound for two classes applies to them. *)

From Symbounds Require Export DefinitionsClasses Margin.

Section Algebra.
Context {Z I : Type} {m : nat} (s : sample Z m).
Hypotheses (nonempty : inhabited I) (size : 1 <= INR m).
Implicit Types F G H : I -> Z -> R.

Definition complexity_at_most F c := pointwise_bounded F /\ emp_rad F s <= c.

Lemma complexity_closer {F c} L G c' : complexity_at_most F c -> 0 <= L ->
  (forall z i j, Rabs (G i z - G j z) <= L * Rabs (F i z - F j z)) ->
  L * c <= c' -> complexity_at_most G c'.
Proof.
  intros [bounded_F small] nonneg closer larger.
  split; [now apply (closer_pointwise_bounded nonempty G F L) |].
  rewrite (emp_rad_closer nonempty G F L) by easy. nra.
Qed.

Lemma complexity_add {F G a b} H c :
  complexity_at_most F a -> complexity_at_most G b ->
  (forall i z, H i z = F i z + G i z) -> a + b <= c -> complexity_at_most H c.
Proof.
  intros [? ?] [? ?] sum larger.
  assert (sums : sums_of H F G) by (intros i; now exists i, i).
  split; [now apply (sums_pointwise_bounded H F G) |].
  rewrite (sum_of_classes H F G m s) by easy. lra.
Qed.

Lemma complexity_sub {F G a b} :
  complexity_at_most F a -> complexity_at_most G b ->
  complexity_at_most (fun i z => F i z - G i z) (a + b).
Proof.
  intros first second.
  eapply (complexity_add (G := fun i z => - G i z) (b := b));
    [exact first | | easy | lra].
  apply (complexity_closer 1 _ _ second); intros; try split_Rabs; lra.
Qed.

Lemma complexity_max {F G a b} :
  complexity_at_most F a -> complexity_at_most G b ->
  complexity_at_most (fun i z => Rmax (F i z) (G i z)) (a + b).
Proof.
  intros first second.
  pose proof (complexity_add _ _ first second (fun _ _ => eq_refl) (Rle_refl _))
    as sum.
  apply (@complexity_add (fun i z => (F i z + G i z) / 2)
           (fun i z => Rabs (F i z - G i z) / 2) ((a + b) / 2) ((a + b) / 2)).
  - apply (complexity_closer (1 / 2) _ _ sum); intros; try split_Rabs; lra.
  - apply (complexity_closer (1 / 2) _ _ (complexity_sub first second));
      [lra | | lra].
    intros z i j. generalize (F i z - G i z) (F j z - G j z). intros u v.
    pose proof (Rabs_triang_inv2 u v) as closer. rewrite Rabs_le_iff in *. lra.
  - intros i z. unfold Rmax. destruct Rle_dec; split_Rabs; lra.
  - lra.
Qed.
End Algebra.

Section Margins.
Context {Z I : Type} (k : nat) (y : Z -> nat) (F : I -> Z -> nat -> R) (B : R).
Hypotheses (nonempty : inhabited I) (labels : outcomes_below y k).
Hypothesis several : (2 <= k)%nat.
Hypothesis range : class_in_range (class_scores k F) (- B) B.

Let score_range i z c (inside : (c < k)%nat) : - B <= F i z c <= B :=
  range (i, exist _ c inside) z.

Let own n i z := if Nat.ltb (y z) n then F i z (y z) else 0.

Let other c i z := if Nat.eqb c (y z) then - B else F i z c.

Let rival := fix rival n i z :=
  match n with O => - B | S c => Rmax (other c i z) (rival c i z) end.

Let best_other i z :=
  sup (fun c : {c | (c < k)%nat /\ c <> y z} => F i z (proj1_sig c)).

Let le_best_other i z c :
  (c < k)%nat -> c <> y z -> F i z c <= best_other i z <= B.
Proof.
  intros inside wrong.
  apply (sup_between (fun c => F i z (proj1_sig c)) B
           (exist _ c (conj inside wrong))).
  intros [c' [? ?]]. now apply score_range.
Qed.

Let some_other z : exists c, (c < k)%nat /\ c <> y z.
Proof. destruct (y z); [exists 1%nat | exists O]; lia. Qed.

Let best_other_range i z : - B <= best_other i z <= B.
Proof.
  destruct (some_other z) as (c & inside & wrong).
  generalize (le_best_other i z c inside wrong) (score_range i z c inside). lra.
Qed.

Let best_is_rival i z : best_other i z = rival k i z.
Proof.
  apply Rle_antisym.
  - apply sup_le; [destruct (some_other z); eauto |].
    intros [c [inside wrong]]. cbn [proj1_sig]. clear - inside wrong.
    induction inside as [| n _ IH]; cbn; [| now rewrite <- Rmax_r].
    rewrite <- Rmax_l. unfold other. destruct (Nat.eqb_spec c (y z)); now right.
  - enough (forall n, (n <= k)%nat -> rival n i z <= best_other i z) by auto.
    induction n as [| n IH]; intros inside; [apply best_other_range |].
    apply Rmax_lub; [| apply IH; lia]. unfold other.
    destruct (Nat.eqb_spec n (y z));
      [apply best_other_range | now apply le_best_other].
Qed.

Lemma class_margins_bounded : bounded_class (fun i => class_margin k y (F i)).
Proof.
  exists (2 * B). intros i z. unfold class_margin. fold (best_other i z).
  generalize (best_other_range i z) (score_range i z _ (labels z)). lra.
Qed.

Lemma class_margins_emp_rad {m} (s : sample Z m) : 1 <= INR m ->
  emp_rad (fun i => class_margin k y (F i)) s
  <= 2 * INR k * emp_rad (class_scores k F) s.
Proof.
  intros size. set (c := emp_rad (class_scores k F) s).
  assert (one : forall n, (n < k)%nat ->
    complexity_at_most s (fun i z => F i z n) c).
  { intros n inside. split; [intros z; exists B; auto |].
    apply emp_rad_subclass; [easy | boundedness |].
    intros i. now exists (i, exist _ n inside). }
  assert (both : forall n, (n <= k)%nat ->
    complexity_at_most s (own n) (INR n * c) /\
    complexity_at_most s (rival n) (INR n * c)).
  { induction n as [| n IH]; intros inside.
    { split; apply (complexity_closer s nonempty 0 _ _ (one O ltac:(lia)));
        intros; cbn; try split_Rabs; lra. }
    destruct IH as [owns rivals]; [lia |]. specialize (one n inside).
    replace (INR (S n) * c) with (c + INR n * c) by (rewrite S_INR; ring).
    split.
    - eapply (complexity_add s nonempty size
        (F := fun i z => if Nat.eqb n (y z) then F i z n else 0) (a := c));
        [| exact owns | | lra].
      + apply (complexity_closer s nonempty 1 _ _ one); try lra.
        intros. destruct Nat.eqb; split_Rabs; lra.
      + intros i z. unfold own. destruct (Nat.ltb_spec (y z) (S n)),
          (Nat.ltb_spec (y z) n), (Nat.eqb_spec n (y z)) as [-> |];
            (lia || ring).
    - apply (complexity_max s nonempty size (F := other n)); [| easy].
      apply (complexity_closer s nonempty 1 _ _ one); try lra.
      intros. unfold other. destruct Nat.eqb; split_Rabs; lra. }
  destruct (both k (le_n _)) as [owns rivals].
  apply (complexity_closer s nonempty 1 _ _
           (complexity_sub s nonempty size owns rivals)); try lra.
  intros z i j. rewrite <- !best_is_rival, Rmult_1_l. unfold own.
  rewrite (proj2 (Nat.ltb_lt _ _) (labels z)). apply Rle_refl.
Qed.
End Margins.

Lemma unit_label_loss {Z} k y rho (h : Z -> nat -> R) {m} (s : sample Z m) :
  emp_margin_loss (fun _ => 1) rho (class_margin k y h) s
  = multiclass_margin_loss k y rho h s.
Proof.
  apply (f_equal (fun g => mean g s)). extensionality z.
  unfold ramp_loss. now rewrite Rmult_1_l.
Qed.

Section Scores.
Context {Z I J : Type} (k : nat) (y : Z -> nat).
Context (F : I -> Z -> nat -> R) (H : J -> Z -> R).
Hypotheses (nonempty : inhabited I) (labels : outcomes_below y k).
Hypotheses (scores : scores_in k F H) (bounded_H : bounded_class H).
Hypothesis several : 2 <= INR k.

Let scores_bounded : bounded_class (class_scores k F).
Proof.
  destruct bounded_H as [B range]. exists B. intros [i [c inside]] z.
  destruct (scores i c inside) as [j same]. unfold class_scores. cbn.
  now rewrite same.
Qed.

Lemma margins_of_scores_bounded :
  bounded_class (fun i => class_margin k y (F i)).
Proof.
  destruct scores_bounded as [B range].
  apply (class_margins_bounded k y F B); auto using (INR_le 2).
Qed.

Lemma margins_of_scores_rad D m : 1 <= INR m ->
  rad D (fun i => class_margin k y (F i)) m <= 2 * INR k * rad D H m.
Proof.
  intros size. pose proof (INR_le 2 k several).
  destruct scores_bounded as [B range].
  apply rad_le_scaled;
    auto using bounded_class_pointwise, margins_of_scores_bounded.
  intros s. rewrite (class_margins_emp_rad k y F B) by easy.
  apply Rmult_le_compat_l; [lra |].
  apply emp_rad_subclass; [| now apply bounded_class_pointwise |].
  - destruct nonempty as [i]. repeat constructor; [easy | exists O; lia].
  - intros [i [c inside]]. destruct (scores i c inside) as [j same].
    exists j. intros z _. apply same.
Qed.
End Scores.

Theorem multiclass_margin {Z I J} (D : law Z) y (F : I -> Z -> nat -> R)
    (H : J -> Z -> R) m k rho delta :
  outcomes_below y k -> inhabited I -> scores_in k F H -> bounded_class H ->
  multiclass_swappable k y D F m ->
  1 <= INR m -> 2 <= INR k -> 0 < delta -> delta < 1 -> 0 < rho ->
  with_confidence (iid D m) delta (fun s => forall i,
    multiclass_risk k y D (F i)
    <= multiclass_margin_loss k y rho (F i) s + 4 * INR k * rad D H m / rho
       + sqrt (ln (1 / delta) / (2 * INR m))).
Proof.
  intros labels nonempty scores finite exchange size several ? ? positive.
  set (G i := class_margin k y (F i)).
  assert (bounded_class G) by now apply (margins_of_scores_bounded k y F H).
  assert (rad D G m <= 2 * INR k * rad D H m)
    by now apply margins_of_scores_rad.
  eapply with_confidence_mono.
  - apply (margin D (fun _ => 1) G m rho); try easy. now left.
  - intros s bound i. specialize (bound i).
    replace (risk D _ (G i)) with (multiclass_risk k y D (F i)) in bound
      by (apply Pr_ext; intros; now rewrite Rmult_1_l).
    rewrite <- unit_label_loss. fold (G i).
    apply Rinv_0_lt_compat in positive. nra.
Qed.
