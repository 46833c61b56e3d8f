(** * The inequality of Dvoretzky, Kiefer and Wolfowitz, with Massart's constant

    Give each point of an event [A] the weight [1 + a / Pr A], and each other
    point the weight 1. Multiply over the sample. As [A] shrinks along a chain
    of events, this product is a martingale: a function that cannot tell the
    points of [A] apart has the same weighted mean for [A] and for any part.

    If [A] is too frequent by [epsilon], the product is large (DKWExponent.v).
    So stopping at the first such event bounds the whole chain at the price of
    one. The half-lines reduce to a finite chain, one event for each count. *)

From Symbounds Require Export DKWExponent Chernoff.

Section Chains.
Context {Z : Type} (D : law Z).
Implicit Types A B : Z -> Prop.

(** The samples differ only within [A]. *)
Fixpoint alike A {m} (s : sample Z m) : sample Z m -> Prop :=
  match s with
  | no_points => fun _ => True
  | z ::: rest => fun s' =>
      (z = newest s' \/ A z /\ A (newest s')) /\ alike A rest (older s')
  end.

Lemma alike_refl A {m} (s : sample Z m) : alike A s s.
Proof. induction s; cbn; auto. Qed.

Lemma alike_mono A B {m} (s s' : sample Z m) :
  (forall z, A z -> B z) -> alike A s s' -> alike B s s'.
Proof. induction s; cbn; intuition auto. Qed.

Lemma alike_frequency A {m} (s s' : sample Z m) :
  alike A s s' -> frequency A s = frequency A s'.
Proof.
  intros same. apply (f_equal (fun x => x / INR m)).
  induction s as [| k z s IH]; [now rewrite (sample_0 s') |].
  rewrite (sample_S s'). cbn. destruct same as [[<- | [? ?]] ->%IH]; [easy |].
  now rewrite !indicator_true.
Qed.

Lemma frequency_mono A B {m} (s : sample Z m) :
  (forall z, A z -> B z) -> frequency A s <= frequency B s.
Proof. intros. apply mean_mono. auto using indicator_mono. Qed.

Section Tilted.
Context (a : R) (a_positive : 0 < a).

Let tilt A z := ln (1 + a / Pr D A) * indicator (A z).
Let weight A {m} (s : sample Z m) := exp (total (tilt A) s).

Let tilted_mean A f c : 0 < Pr D A -> bounded f -> (forall z, A z -> f z = c) ->
  D (fun z => exp (tilt A z) * f z) = a * c + D f.
Proof.
  intros positive bounded_f constant.
  pose proof (Rdiv_lt_0_compat a _ a_positive positive).
  rewrite (expect_ext _ _ (fun z => a / Pr D A * c * indicator (A z) + f z)).
  - rewrite expect_linear by boundedness. fold (Pr D A). field. lra.
  - intros z. unfold tilt, indicator. destruct decide as [->%constant | _].
    + rewrite Rmult_1_r, exp_ln; lra.
    + rewrite Rmult_0_r, exp_0. ring.
Qed.

Let same_mean A B m (f : sample Z m -> R) :
  (forall z, B z -> A z) -> 0 < Pr D B -> bounded f ->
  (forall s s', alike A s s' -> f s = f s') ->
  iid D m (fun s => weight B s * f s) = iid D m (fun s => weight A s * f s).
Proof.
  intros part positive. pose proof (Pr_mono D B A part).
  assert (exists x, B x) as [x inside].
  { apply NNPP. intros none. rewrite Pr_impossible in positive; [lra | eauto]. }
  induction m as [| m IH]; intros bounded_f blind; [easy |].
  set (g z := iid D m (fun s => weight A s * f (z ::: s))).
  assert (bounded_g : bounded g) by (unfold g, weight, tilt; boundedness).
  assert (constant : forall z, A z -> g z = g x).
  { intros z ?. apply expect_ext. intros s. f_equal. apply blind.
    cbn. auto using alike_refl. }
  assert (factor : forall C z,
    iid D m (fun s => weight C (z ::: s) * f (z ::: s))
    = exp (tilt C z) * iid D m (fun s => weight C s * f (z ::: s))).
  { intros C z. rewrite <- expect_scale by (unfold weight, tilt; boundedness).
    apply expect_ext. intros s. unfold weight. cbn. rewrite exp_plus. ring. }
  rewrite !iid_S, !(expect_ext D _ _ (factor _)).
  transitivity (a * g x + D g); [| symmetry; apply tilted_mean; routine].
  rewrite <- (tilted_mean B g (g x)) by auto.
  apply expect_ext. intros z. f_equal. apply IH; [boundedness |].
  intros s s' ?. apply blind. cbn. auto.
Qed.

Context (A : nat -> Z -> Prop) (m : nat) (epsilon c : R).
Hypotheses (chain : forall n z, A n z -> A (S n) z) (size : 1 <= INR m).
Hypothesis positive : 0 < epsilon.
Hypothesis exponent : forall p, 0 < p -> c <= (p + epsilon) * ln (1 + a / p).

Let often n (s : sample Z m) := Pr D (A n) + epsilon <= frequency (A n) s.
Let ever n s := exists j, (j <= n)%nat /\ often j s.

Let never n : Pr D (A n) <= 0 -> Pr (iid D m) (ever n) <= 0.
Proof.
  intros null. rewrite (Pr_le_mean (f := frequency (A n)) (c := 0) _ epsilon);
    [lra | | | easy |].
  - apply mean_at_most_bounded; unfold frequency; [boundedness |].
    now rewrite expect_mean by routine.
  - intros s. apply (mean_between _ 0 1 s size). intros z.
    apply indicator_range.
  - intros s (j & early & large). pose proof (Pr_range D (A j)).
    rewrite <- (frequency_mono (A j)); [unfold often in large; lra |].
    clear - early chain. induction early; auto.
Qed.

Let stop_here n (E : sample Z m -> Prop) : 0 < Pr D (A n) ->
  exp (INR m * c) * Pr (iid D m) (fun s => E s /\ often n s)
  <= iid D m (fun s => weight (A n) s * indicator (E s /\ often n s)).
Proof.
  intros some. unfold Pr at 1. rewrite <- expect_scale by boundedness.
  apply expect_mono; try (unfold weight, tilt; boundedness). intros s.
  unfold indicator. destruct decide as [[_ large] | _]; [| lra].
  rewrite !Rmult_1_r. apply exp_le. unfold tilt.
  rewrite total_scale, total_of_mean by easy. fold (frequency (A n) s).
  pose proof (Rdiv_lt_0_compat a _ a_positive some).
  pose proof (ln_nonneg (1 + a / Pr D (A n)) ltac:(lra)).
  assert (c <= frequency (A n) s * ln (1 + a / Pr D (A n))); [| nra].
  rewrite (exponent _ some). now apply Rmult_le_compat_r.
Qed.

(** [E] says that no larger event was too frequent. *)
Let stopped n : forall E : sample Z m -> Prop, 0 < Pr D (A n) ->
  (forall s s', alike (A n) s s' -> E s <-> E s') ->
  exp (INR m * c) * Pr (iid D m) (fun s => E s /\ ever n s)
  <= iid D m (fun s => weight (A n) s * indicator (E s)).
Proof.
  pose proof (exp_pos (INR m * c)).
  induction n as [| n IH]; intros E some blind.
  { rewrite (Pr_ext _ _ (fun s => E s /\ often O s)), stop_here; [| easy |].
    - apply expect_mono; try (unfold weight, tilt; boundedness). intros s.
      apply Rmult_le_compat_l; [apply exp_nonneg | now apply indicator_mono].
    - intros s. apply and_iff_compat_l.
      split; [now intros (j & ->%Nat.le_0_r & ?) | now exists O]. }
  set (E' s := E s /\ ~ often (S n) s).
  assert (blind' : forall s s', alike (A (S n)) s s' -> E' s <-> E' s').
  { intros s s' same. unfold E', often.
    now rewrite (blind _ _ same), (alike_frequency _ _ _ same). }
  assert (later : exp (INR m * c) * Pr (iid D m) (fun s => E' s /\ ever n s)
                  <= iid D m (fun s => weight (A (S n)) s * indicator (E' s))).
  { destruct (Rle_lt_dec (Pr D (A n)) 0) as [null%never | some'].
    - rewrite <- (Pr_mono _ (fun s => E' s /\ ever n s)) in null by easy.
      transitivity 0; [nra |].
      apply le_expect; [unfold weight, tilt; boundedness |].
      intros s. apply Rmult_le_pos; [apply exp_nonneg | apply indicator_range].
    - rewrite <- (same_mean _ (A n)); auto; [| boundedness |].
      + apply IH; eauto using alike_mono.
      + intros s s' ?%blind'. apply Rle_antisym; apply indicator_mono; tauto. }
  assert (parts : Pr (iid D m) (fun s => E s /\ ever (S n) s)
    <= Pr (iid D m) (fun s => E s /\ often (S n) s)
       + Pr (iid D m) (fun s => E' s /\ ever n s)).
  { rewrite <- Pr_or_le. apply Pr_mono. intros s (? & j & early & ?).
    destruct (classic (often (S n) s)); [now left | right].
    split; [easy |]. exists j. now inversion early; subst. }
  pose proof (stop_here (S n) E some).
  rewrite (expect_ext _ (fun s => _ * indicator (E s)) (fun s =>
    weight (A (S n)) s * indicator (E s /\ often (S n) s)
    + weight (A (S n)) s * indicator (E' s))).
  - rewrite expect_add by (unfold weight, tilt; boundedness). nra.
  - intros s. unfold indicator, E'. repeat destruct decide; (lra || tauto).
Qed.

Lemma Pr_chain_tilted n :
  Pr (iid D m) (ever n) <= exp (INR m * (ln (1 + a) - c)).
Proof.
  destruct (Rle_lt_dec (Pr D (A n)) 0) as [null%never | some].
  { rewrite null. apply exp_nonneg. }
  apply Rmult_le_reg_l with (exp (INR m * c)); [apply exp_pos |].
  rewrite (Pr_ext _ _ (fun s => True /\ ever n s)), stopped by easy.
  rewrite (expect_ext _ _ (fun s => exp (total (tilt (A n)) s)))
    by (intros; rewrite indicator_true by easy; apply Rmult_1_r).
  rewrite (expect_exp_total_le D _ m (ln (1 + a))), <- exp_plus.
  - apply exp_le. lra.
  - unfold tilt. boundedness.
  - rewrite (expect_ext _ _ (fun z => exp (tilt (A n) z) * 1))
      by (intros; ring).
    rewrite (tilted_mean _ _ 1), expect_const, exp_ln; (routine || easy).
Qed.
End Tilted.

Lemma whole_count A {m} (s : sample Z m) :
  exists k, (k <= m)%nat /\ total (fun z => indicator (A z)) s = INR k.
Proof.
  induction s as [| j z s (k & ? & IH)]; [now exists O |].
  cbn [total]. rewrite IH. unfold indicator.
  destruct decide; [exists (S k); rewrite S_INR | exists k]; split;
    (lia || lra).
Qed.

Lemma dkw_one_sided {T} (E : T -> Z -> Prop) m epsilon :
  (forall u, 0 <= u ->
     Pr D (fun z => exists x, E x z /\ Pr D (E x) <= u) <= u) ->
  1 <= INR m -> 0 < epsilon ->
  Pr (iid D m) (fun s => exists x, frequency (E x) s - Pr D (E x) > epsilon)
  <= exp (- 2 * INR m * epsilon ^ 2).
Proof.
  intros regular size positive.
  destruct (Rle_lt_dec 1 epsilon) as [large | small].
  { rewrite Pr_impossible; [apply exp_nonneg |]. intros s [x far].
    pose proof (Pr_range D (E x)). unfold frequency in far.
    pose proof (mean_between _ 0 1 s size (fun z => indicator_range (E x z))).
    lra. }
  destruct (dkw_tilt epsilon (conj positive small)) as (a & a_positive & tilt).
  set (A k z := exists x, E x z /\ Pr D (E x) <= INR k / INR m - epsilon).
  etransitivity; [| etransitivity].
  2: apply (Pr_chain_tilted a a_positive A m epsilon) with (n := m) (4 := tilt);
       try easy.
  - apply Pr_mono. intros s [x far].
    destruct (whole_count (E x) s) as (k & few & count). exists k.
    assert (share : frequency (E x) s = INR k / INR m) by now rewrite <- count.
    split; [easy |]. pose proof (Pr_range D (E x)).
    rewrite <- (frequency_mono (E x)) by (intros z ?; exists x; split; routine).
    enough (Pr D (A k) <= INR k / INR m - epsilon) by lra. apply regular. lra.
  - intros k z (x & ? & ?). exists x. split; [easy |].
    rewrite S_INR. pose proof (inv_INR_nonneg m). lra.
  - apply exp_le. lra.
Qed.
End Chains.

Lemma frequency_not {Z} (A B : Z -> Prop) {m} (s : sample Z m) :
  1 <= INR m -> (forall z, B z <-> ~ A z) -> frequency B s = 1 - frequency A s.
Proof.
  intros size complement. unfold frequency, mean.
  rewrite (total_ext _ (fun z => 1 + - indicator (A z))).
  - rewrite total_add, total_const, total_opp. field. lra.
  - intros z _. specialize (complement z). unfold indicator.
    do 2 destruct decide; (lra || tauto).
Qed.

Theorem dkw {Z} (D : law Z) X m epsilon :
  regular_distribution D X -> 1 <= INR m -> 0 < epsilon ->
  Pr (iid D m) (fun s => kolmogorov_distance D X s >= epsilon)
  <= 2 * exp (- 2 * INR m * epsilon ^ 2).
Proof.
  intros regular size positive.
  eapply (le_at_limit (fun e => 2 * exp (- 2 * INR m * e ^ 2)) _ 0);
    [cbn [pow]; differentiate | easy |].
  intros e [above below].
  pose proof (dkw_one_sided D (fun x z => X z <= x) m e
                (fun u h => proj1 (regular u h)) size above) as upper.
  pose proof (dkw_one_sided D (fun x z => x < X z) m e
                (fun u h => proj2 (regular u h)) size above) as lower.
  pose proof (Rplus_le_compat _ _ _ _ upper lower) as both.
  rewrite <- Pr_or_le in both.
  etransitivity; [| etransitivity; [exact both | lra]].
  apply Pr_mono. intros s far. apply NNPP. intros neither.
  enough (kolmogorov_distance D X s <= e) by lra.
  apply sup_le; [exact (inhabits 0) |]. intros x. apply Rnot_lt_le. intros ?.
  apply neither. split_Rabs; [right | left]; exists x; [| lra].
  rewrite (frequency_not (fun z => X z <= x) _ s size) by (intros; lra).
  rewrite (Pr_ext D _ (fun z => ~ X z <= x)), Pr_not by (intros; lra). lra.
Qed.
