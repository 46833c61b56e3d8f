(** * Reading a statement in another setting

    Some rules apply a theorem to other objects: to the reflected or rescaled
    variables, to the ramp losses of a class, to a sum as a function of the
    sample.  Two things are then needed.  The assumptions carry over to those
    objects ([carried]), and their quantities can be written in terms of the
    original ones ([read]). *)

From Symbounds Require Export RulesSteps.
From Symbounds Require Import Reflection Rademacher Hoeffding Azuma.

(** ** Affine maps, which cover both reflecting and rescaling *)

Definition affine {Z} c d (g : Z -> R) (z : Z) : R := c * g z + d.
Definition affine_members {Z I} c d (F : I -> Z -> R) i := affine c d (F i).

Section Affine.
Context {Z I : Type} (c d : R) (D : law Z).

Lemma affine_in_range (g : Z -> R) a b a' b' : in_range g a b ->
  a' <= c * a + d <= b' -> a' <= c * b + d <= b' ->
    in_range (affine c d g) a' b'.
Proof.
  intros range ? ? z. specialize (range z). unfold affine.
  destruct (Rle_dec 0 c); nra.
Qed.

Lemma affine_expect g : bounded g -> D (affine c d g) = c * D g + d.
Proof. apply expect_affine. Qed.

Lemma affine_mean (g : Z -> R) {m} (s : sample Z m) :
  1 <= INR m -> mean (affine c d g) s = c * mean g s + d.
Proof. apply mean_affine. Qed.

Variable F : I -> Z -> R.
Notation G := (affine_members c d F).

Lemma affine_members_in_range a b a' b' : class_in_range F a b ->
  a' <= c * a + d <= b' -> a' <= c * b + d <= b' -> class_in_range G a' b'.
Proof. intros range ? ? i. now apply (affine_in_range _ a b). Qed.

Lemma affine_members_bounded : bounded_class F -> bounded_class G.
Proof. intros. unfold affine_members, affine. boundedness. Qed.

Lemma affine_members_pointwise : pointwise_bounded F -> pointwise_bounded G.
Proof. intros. unfold affine_members, affine. boundedness. Qed.

Lemma affine_emp_rad {m} (s : sample Z m) :
  inhabited I -> pointwise_bounded F -> emp_rad G s = Rabs c * emp_rad F s.
Proof.
  intros. apply (emp_rad_affine _ F (fun _ => c) (fun _ => d));
    auto using Rabs_pos.
Qed.

Lemma affine_rad m : inhabited I -> bounded_class F -> rad D G m
  = Rabs c * rad D F m.
Proof.
  intros. apply rad_eq_scaled;
    auto using affine_emp_rad, bounded_class_pointwise.
Qed.

Lemma affine_member_expect i : bounded_class F -> D (G i) = c * D (F i) + d.
Proof. intros. apply affine_expect. boundedness. Qed.

Lemma affine_member_mean i {m} (s : sample Z m) :
  1 <= INR m -> mean (G i) s = c * mean (F i) s + d.
Proof. apply affine_mean. Qed.

Lemma affine_least_expect : inhabited I -> bounded_class F -> 0 <= c ->
  inf (fun k => D (G k)) = c * inf (fun k => D (F k)) + d.
Proof.
  intros. unfold inf.
  rewrite (sup_ext _ (fun k => c * - D (F k) + - d)), sup_affine by
    (routine || (intros; rewrite affine_member_expect by easy; ring)).
  ring.
Qed.

Lemma affine_expected_gap m :
  inhabited I -> bounded_class F -> 0 <= c -> 1 <= INR m ->
  expected_gap D G m = c * expected_gap D F m.
Proof.
  intros. unfold expected_gap. rewrite <- expect_scale by boundedness.
  apply expect_ext. intros s.
  rewrite <- (Rplus_0_r (c * _)), <- sup_affine by routine. apply sup_ext.
  intros. rewrite affine_member_expect, affine_member_mean by easy. ring.
Qed.

Lemma affine_posterior_risk Q :
  bounded_class F -> posterior_risk D G Q = c * posterior_risk D F Q + d.
Proof.
  intros. unfold posterior_risk. rewrite <- expect_affine by boundedness.
  apply expect_ext. auto using affine_member_expect.
Qed.

Lemma affine_posterior_emp_risk Q {m} (s : sample Z m) :
  bounded_class F -> 1 <= INR m ->
  posterior_emp_risk G Q s = c * posterior_emp_risk F Q s + d.
Proof.
  intros. unfold posterior_emp_risk. rewrite <- expect_affine by boundedness.
  apply expect_ext. auto using affine_member_mean.
Qed.

(** The hypotheses on a prior are about functions on the unit square. *)
Let clip u := Rmin 1 (Rmax 0 (c * u + d)).

Lemma clipped_lipschitz g :
  lipschitz_on_square g -> lipschitz_on_square (fun p q => g (clip p) (clip q)).
Proof.
  assert (range : forall u, 0 <= clip u <= 1)
    by (intro; unfold clip; split_cases; lra).
  assert (close : forall u v, Rabs (clip u - clip v) <= Rabs c * Rabs (u - v)).
  { intros. rewrite <- Rabs_mult. unfold clip. split_cases; lra. }
  intros [L steep]. exists (Rabs L * Rabs c). intros p q p' q' _ _ _ _.
  eapply Rle_trans; [now apply steep |]. rewrite Rmult_assoc.
  eapply Rle_trans; [apply Rmult_le_compat_r; [side_condition
    | apply Rle_abs] |].
  apply Rmult_le_compat_l; [apply Rabs_pos |].
  pose proof (close p p'). pose proof (close q q'). lra.
Qed.

Lemma clipped_member (g : R -> R -> R) i {m} (s : sample Z m) :
  bounded_class F -> class_in_range G 0 1 -> 1 <= INR m ->
  g (D (G i)) (mean (G i) s) = g (clip (D (F i))) (clip (mean (F i) s)).
Proof.
  intros ? range size. pose proof (expect_between _ D _ _ _ (range i)).
  pose proof (mean_between _ _ _ s size (range i)). unfold clip.
  rewrite <- affine_member_expect, <- affine_member_mean by easy.
  f_equal; split_cases; lra.
Qed.

Lemma clipped_prior_mean P m g :
  bounded_class F -> class_in_range G 0 1 -> 1 <= INR m ->
  prior_mean D G P m g = prior_mean D F P m (fun p q => g (clip p) (clip q)).
Proof.
  intros. extensionality s. apply expect_ext. auto using clipped_member.
Qed.

Lemma affine_prior_swappable P m : prior_swappable D F P m ->
  bounded_class F -> class_in_range G 0 1 -> 1 <= INR m ->
    prior_swappable D G P m.
Proof.
  intros swaps ? ? ? g steep.
  rewrite clipped_prior_mean, (swaps _ (clipped_lipschitz g steep)) by easy.
  apply expect_ext. intros. apply expect_ext. intros.
  now rewrite clipped_member.
Qed.

Lemma affine_prior_continuous P m : prior_continuous D F P m ->
  bounded_class F -> class_in_range G 0 1 -> 1 <= INR m ->
    prior_continuous D G P m.
Proof.
  intros continuous ? ? ? g level delta steep.
  assert (same := fun n => clipped_prior_mean P m (g n)).
  intros increasing rare.
  erewrite Pr_ext;
    [apply (continuous (fun n p q => g n (clip p) (clip q)) level delta) |].
  - intros. now apply clipped_lipschitz.
  - intros. now rewrite <- !same.
  - intros. now rewrite <- same.
  - intros s. split; intros [n large]; exists n;
      [rewrite <- same | rewrite same]; easy.
Qed.
End Affine.

(** ** Special cases *)

Definition largest_deviation {Z I} (D : law Z) (F : I -> Z ->
  R) m (s : sample Z m) :=
  sup (fun i => D (F i) - mean (F i) s).
Definition error_class {Z I} y (F : I -> Z -> R) i := error y (F i).
Definition ramp_class {Z I} y rho (F : I -> Z -> R) i := ramp_loss y rho (F i).

Section Cases.
Context {Z I : Type} (D : law Z).

Lemma same_terms_widths (g : Z -> R) a b m :
  in_range g a b -> widths (fun _ => g) (fun _ => b - a) m.
Proof. intros range k _. exists a. intros z. specialize (range z). lra. Qed.

Lemma same_terms_total g {m} (s : sample Z m) :
  1 <= INR m -> indexed_total (fun _ => g) s = INR m * mean g s.
Proof.
  intros size. unfold mean. field_simplify; [clear size | lra].
  induction s; cbn; congruence.
Qed.

Lemma same_terms_expect g m : bounded g -> 1 <= INR m ->
  independent (fun _ => D) m (indexed_total (fun _ => g)) = INR m * D g.
Proof.
  intros. rewrite <- expect_total by easy. apply expect_ext. intros.
  rewrite same_terms_total by easy. unfold mean. field. lra.
Qed.

Lemma opposite_terms_expect (laws : nat -> law Z) X c m : widths X c m ->
  independent laws m (indexed_total (fun k z => - X k z))
  = - independent laws m (indexed_total X).
Proof.
  intros ?%indexed_total_differences%bounded_differences_bounded.
  rewrite <- expect_opp by easy. apply expect_ext, indexed_total_opp.
Qed.

Variables (F : I -> Z -> R) (y : Z -> R).

Lemma largest_deviation_differences m a b : class_in_range F a b ->
  inhabited I ->
  bounded_differences (largest_deviation D F m) (fun _ => (b - a) / INR m).
Proof. intros. apply gap_differences; routine. Qed.

Lemma le_largest_deviation m s i :
  bounded_class F -> D (F i) - mean (F i) s <= largest_deviation D F m s.
Proof.
  intros. apply (le_sup (fun i => D (F i) - mean (F i) s)). boundedness.
Qed.

Lemma ramp_emp_rad_le rho {m} (s : sample Z m) :
  sign_valued y -> inhabited I -> pointwise_bounded F -> 1 <= INR m ->
    0 < rho ->
  emp_rad (ramp_class y rho F) s <= emp_rad (fun k z => y z * F k z) s / rho.
Proof.
  intros. rewrite labels_drop_out by easy. unfold Rdiv. rewrite Rmult_comm.
  now apply ramp_losses_emp_rad_le.
Qed.

Lemma ramp_rad_le rho m :
  sign_valued y -> inhabited I -> bounded_class F -> 1 <= INR m -> 0 < rho ->
  rad D (ramp_class y rho F) m <= rad D (fun k z => y z * F k z) m / rho.
Proof.
  intros. rewrite labels_drop_out_rad by easy. unfold Rdiv. rewrite Rmult_comm.
  now apply ramp_losses_rad_le.
Qed.

Lemma binary_norms {m} (s : sample Z m) :
  binary_class F -> norms_at_most F s (sqrt (INR m)).
Proof.
  intros binary i. apply sqrt_le_1_alt.
  rewrite <- (Rmult_1_r (INR m)), <- (total_const 1 s). apply total_mono.
  intros z _. destruct (binary i z) as [-> | ->]; lra.
Qed.

Lemma integer_count {m} (A : sample bool m -> Prop) : is_integer (count A).
Proof.
  induction m; [rewrite count_0 | rewrite count_S; now apply integer_sum].
  unfold indicator. destruct decide; integer.
Qed.

(** A bounded family of integers has a greatest member. *)
Lemma integer_growth m : is_integer (growth F m).
Proof.
  destruct (classic (inhabited (sample Z m))) as [nonempty | empty].
  2: { unfold growth. rewrite sup_empty by easy. integer. }
  replace (growth F m) with (floor (growth F m)); [integer |].
  apply Rle_antisym; [apply floor_range |]. apply sup_le; [easy |]. intros s.
  rewrite <- (floor_of_integer (patterns F s)) by apply integer_count.
  apply floor_monotone, patterns_le_growth.
Qed.
End Cases.

#[export] Hint Resolve integer_growth : side_conditions.
#[export] Hint Extern 1 (bounded _) => boundedness : facts.
#[export] Hint Extern 1 (bounded_class (error_class _ _)) =>
  exact (class_in_range_bounded _ _ _ (errors_in_range _ _)) : facts.
#[export] Hint Extern 1 (bounded_class (ramp_class _ _ _)) =>
  exact (class_in_range_bounded _ _ _ (ramp_losses_in_range _ _ _)) : facts.
#[export] Hint Extern 1 (bounded_class (fun k z => _ z * _ k z)) =>
  boundedness : facts.

(** ** The tactics *)

Ltac read_once :=
  match goal with
  | |- context [inf (fun k => expect ?D (affine_members ?c ?d ?F k))] =>
      rewrite (affine_least_expect c d D F) by follows
  | |- context [expect ?D (affine_members ?c ?d ?F ?i)] =>
      rewrite (affine_member_expect c d D F i) by follows
  | |- context [mean (affine_members ?c ?d ?F ?i) ?s] =>
      rewrite (affine_member_mean c d F i s) by follows
  | |- context [expect ?D (affine ?c ?d ?g)] =>
      rewrite (affine_expect c d D g) by follows
  | |- context [mean (affine ?c ?d ?g) ?s] =>
      rewrite (affine_mean c d g s) by follows
  | |- context [emp_rad (affine_members ?c ?d ?F) ?s] =>
      rewrite (affine_emp_rad c d F s) by follows
  | |- context [rad ?D (affine_members ?c ?d ?F) ?m] =>
      rewrite (affine_rad c d D F m) by follows
  | |- context [expected_gap ?D (affine_members ?c ?d ?F) ?m] =>
      rewrite (affine_expected_gap c d D F m) by follows
  | |- context [posterior_risk ?D (affine_members ?c ?d ?F) ?Q] =>
      rewrite (affine_posterior_risk c d D F Q) by follows
  | |- context [posterior_emp_risk (affine_members ?c ?d ?F) ?Q ?s] =>
      rewrite (affine_posterior_emp_risk c d F Q s) by follows
  | |- context [Rabs (-1) * _] =>
      replace (Rabs (-1)) with 1 by (split_cases; lra); rewrite Rmult_1_l
  | |- context [risk ?D (fun z => - ?y z) (?F ?i)] =>
      rewrite (risk_flipped y) by first [ assumption
        | apply (ltac:(follows) : binary_class F) ]
  | |- context [emp_risk (fun z => - ?y z) (?F ?i) ?s] =>
      rewrite (emp_risk_flipped y) by first [ follows
        | apply (ltac:(follows) : binary_class F) ]
  | |- context [indexed_total (fun k z => - ?X k z) ?s] =>
      rewrite (indexed_total_opp X s)
  | _ : widths ?X ?c ?m |- context [expect (independent ?laws ?m)
      (indexed_total (fun k z => - ?X k z))] =>
      rewrite (opposite_terms_expect laws X c m) by assumption
  | known : bounded_differences ?f _ |- context [expect ?P (fun s => - ?f s)] =>
      rewrite (expect_opp P f (bounded_differences_bounded _ f known))
  | |- context [martingale_total (fun k past z => - ?X k past z) ?s] =>
      rewrite (martingale_total_opp X s)
  | |- context [sum_squares (fun _ => ?c) ?m] => rewrite (sum_squares_const c m)
  | |- context [indexed_total (fun _ => ?g) ?s] =>
      rewrite (same_terms_total g s) by follows
  | |- context [expect (independent (fun _ => ?D) ?m) (indexed_total (fun _ =>
      ?g))] =>
      rewrite (same_terms_expect D g m) by follows
  | |- context [expect (independent (fun _ =>
      ?D) ?m) (largest_deviation ?D ?F ?m)] =>
      change (independent (fun _ =>
        D) m (largest_deviation D F m)) with (expected_gap D F m)
  | |- context [expect ?D (error_class ?y ?F ?i)] =>
      change (D (error_class y F i)) with (risk D y (F i))
  | |- context [mean (error_class ?y ?F ?i) ?s] =>
      change (mean (error_class y F i) s) with (emp_risk y (F i) s)
  | |- context [rad ?D (error_class ?y ?F) ?m] =>
      rewrite (zero_one_loss_rad (error_class y F) F y m D) by (follows || easy)
  | |- context [emp_rad (error_class ?y ?F) ?s] =>
      rewrite (zero_one_loss (error_class y F) F y _ s) by (follows || easy)
  | |- context [mean (ramp_class ?y ?rho ?F ?i) ?s] =>
      change (mean (ramp_class y rho F i) s) with
        (emp_margin_loss y rho (F i) s)
  end.

Ltac read fact :=
  revert fact; cbv beta; repeat read_once; read_wholes; intro fact.

Ltac drop_labels fact :=
  rewrite ?labels_drop_out, ?labels_drop_out_rad in fact by follows.

(** Moves each quantity that the special case only bounds. *)
Ltac read_bounds fact :=
  repeat match type of fact with
  | context [largest_deviation ?D ?F ?m ?s] =>
      lazymatch type of F with ?I -> _ => lazymatch goal with i : I |- _ =>
        note (le_largest_deviation D F m s i) follows;
        loosen fact (largest_deviation D F m s) (D (F i) - mean (F i) s)
      end end
  | context [expect ?D (ramp_class ?y ?rho ?F ?i)] =>
      assert (risk D y (F i) <= D (ramp_class y rho F i))
        by (now apply risk_le_ramp);
      loosen fact (D (ramp_class y rho F i)) (risk D y (F i))
  | context [rad ?D (ramp_class ?y ?rho ?F) ?m] =>
      note (ramp_rad_le D F y rho m) follows;
      loosen fact (rad D (ramp_class y rho F) m)
        (rad D (fun k z => y z * F k z) m / rho)
  | context [emp_rad (ramp_class ?y ?rho ?F) ?s] =>
      note (ramp_emp_rad_le F y rho s) follows;
      loosen fact (emp_rad (ramp_class y rho F) s)
        (emp_rad (fun k z => y z * F k z) s / rho)
  end.

Ltac end_of_range :=
  split; first [ lra | apply Req_le; equal | field_simplify; comparison ].

Ltac carry :=
  lazymatch goal with
  | |- in_range (affine _ _ _) _ _ =>
      eapply affine_in_range; [eassumption | end_of_range ..]
  | |- class_in_range (affine_members _ _ _) _ _ =>
      eapply affine_members_in_range; [eassumption | end_of_range ..]
  | |- bounded_class (affine_members _ _ _) =>
      apply affine_members_bounded; follows
  | |- pointwise_bounded (affine_members _ _ _) =>
      apply affine_members_pointwise; follows
  | |- swappable _ (affine_members _ _ _) _ => apply swappable_affine; follows
  | |- size_at_most (affine_members ?c ?d ?F) _ =>
      apply (size_at_most_map F (fun u => c * u + d)); assumed
  | |- prior_swappable _ (affine_members _ _ _) _ _ =>
      apply affine_prior_swappable; assumed
  | |- prior_continuous _ (affine_members _ _ _) _ _ =>
      apply affine_prior_continuous; assumed
  | |- sign_valued _ => now apply sign_valued_opp
  | |- margin_swappable _ _ _ _ => apply margin_swappable_flipped; follows
  | |- widths (fun _ => ?g) _ _ => now apply same_terms_widths
  | |- widths _ _ _ => now apply widths_opp
  | |- martingale_differences _ _ _ _ => now apply martingale_differences_opp
  | |- bounded_differences (indexed_total _) _ =>
      now apply indexed_total_differences
  | |- bounded_differences (largest_deviation _ _ _) _ =>
      now apply largest_deviation_differences
  | |- bounded_differences _ _ => now apply bounded_differences_opp
  | |- class_in_range (error_class _ _) _ _ => apply errors_in_range
  | |- class_in_range (ramp_class _ _ _) _ _ => apply ramp_losses_in_range
  | |- swappable _ (error_class _ _) _ => now apply errors_swappable
  | swaps : margin_swappable _ _ _ _ |- swappable _ (ramp_class _ _ _) _ =>
      now apply swaps
  | |- vectors_at_most _ _ (growth _ _) => now apply vectors_at_most_growth
  | |- norms_at_most _ _ _ => apply binary_norms; follows
  | |- _ <= _ =>
      progress repeat read_once;
      first [ comparison
            | apply Rplus_le_compat_r, Rmult_le_compat_l; comparison ]
  end.

#[export] Hint Extern 1 => carry : carried.
