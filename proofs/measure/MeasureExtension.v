(** * Extending an integral to every bounded function

    An integral is defined on measurable functions only, while a [law] gives a
    mean to every bounded function. M. Riesz's extension theorem fills the gap.

    Think of a cone as the functions already known to have a mean of at least 0.
    By Zorn's lemma it lies in a maximal cone. That one holds [f] or [- f] for
    every [f], since otherwise [f] could be added to it. The mean of [f] is then
    the level [x] at which [f - x] leaves the cone. *)

From Symbounds Require MeasureAnalysis.
From Symbounds Require Export Expectation.
Set Bullet Behavior "Strict Subproofs".

Section Cones.
Context {Z : Type}.
Implicit Types (f g h : Z -> R) (C : (Z -> R) -> Prop).

Record cone C := {
  cone_zero : C (fun _ => 0);
  cone_combine : forall a b f g h, 0 <= a -> 0 <= b -> C f -> C g ->
    (forall z, a * f z + b * g z <= h z) -> C h;
  cone_const : forall c, C (fun _ => c) -> 0 <= c }.

Definition included C C' := forall f, C f -> C' f.
Definition decisive C := forall f, C f \/ C (fun z => - f z).

Lemma cone_scale C a f h :
  cone C -> 0 <= a -> C f -> (forall z, a * f z <= h z) -> C h.
Proof.
  intros closed nonneg inside below.
  apply (cone_combine C closed a 0 f f); try routine.
  intros z. specialize (below z). lra.
Qed.

Lemma cone_above C f h : cone C -> C f -> (forall z, f z <= h z) -> C h.
Proof.
  intros closed inside below. apply (cone_scale C 1 f); try routine.
  intros z. specialize (below z). lra.
Qed.

Lemma cone_nonneg C f : cone C -> (forall z, 0 <= f z) -> C f.
Proof. intros closed. now apply cone_above, cone_zero. Qed.

(** ** A maximal cone *)

Lemma cone_of_chain (chain : ((Z -> R) -> Prop) -> Prop) :
  (exists C, chain C) -> (forall C, chain C -> cone C) ->
  (forall C C', chain C -> chain C' -> included C C' \/ included C' C) ->
  cone (fun f => exists C, chain C /\ C f).
Proof.
  intros [first member] cones ordered. split.
  - exists first. split; [easy |]. now apply cones.
  - intros a b f g h ? ? (C & in_chain & has_f) (C' & in_chain' & has_g) below.
    destruct (ordered C C' in_chain in_chain'); [exists C' | exists C];
      (split; [easy |]); apply (cone_combine _) with a b f g; auto.
  - intros c (C & in_chain & has_c). apply (cone_const C); auto.
Qed.

Lemma maximal_cone base : cone base ->
  exists C, cone C /\ included base C /\
    forall C', cone C' -> included C C' -> included C' C.
Proof.
  intros closed. set (larger := {C | cone C /\ included base C}).
  set (least := exist _ base (conj closed (fun f (h : base f) => h)) : larger).
  destruct (@MeasureAnalysis.zorn larger least
              (fun A B => included (proj1_sig A) (proj1_sig B)))
    as [[C [cone_C above]] maximal]; [firstorder .. | |].
  - intros chain ordered.
    set (links C := C = base \/ exists A, chain A /\ C = proj1_sig A).
    set (union f := exists C, links C /\ C f).
    assert (good : cone union /\ included base union).
    { split; [apply cone_of_chain | exists base; unfold links; auto].
      - exists base. now left.
      - intros C [-> | (A & _ & ->)]; [easy | apply (proj2_sig A)].
      - intros C C' [-> | (A & ? & ->)] [-> | (B & ? & ->)];
          [now left | left; apply (proj2_sig B) | right; apply (proj2_sig A)
          | now apply ordered]. }
    exists (exist _ union good). intros A member f inside.
    exists (proj1_sig A). unfold links. eauto.
  - exists C. split; [easy |]. split; [easy |]. intros C' cone_C' beyond.
    now apply (maximal (exist _ C'
      (conj cone_C' (fun f inside => beyond f (above f inside))))).
Qed.

Definition adjoin C f h :=
  exists a g, 0 <= a /\ C g /\ forall z, g z + a * f z <= h z.

Lemma included_adjoin C f : included C (adjoin C f).
Proof. intros g inside. exists 0, g. repeat split; intros; routine. Qed.

Lemma cone_adjoin C f : cone C -> ~ C (fun z => - f z) -> cone (adjoin C f).
Proof.
  intros closed outside. split.
  - now apply included_adjoin, cone_zero.
  - intros a b u v h ? ? (p & u' & ? & ? & under_u) (q & v' & ? & ? & under_v)
      below.
    exists (a * p + b * q), (fun z => a * u' z + b * v' z). repeat split.
    + nra.
    + apply (cone_combine C closed a b u' v'); intros; routine.
    + intros z. generalize (below z) (under_u z) (under_v z). nra.
  - intros c (a & g & [positive | <-] & inside & below).
    + apply Rnot_lt_le. intros negative. apply outside.
      apply (cone_scale C (/ a) g); auto using Rlt_le, Rinv_0_lt_compat.
      intros z. specialize (below z). rewrite Rmult_comm. apply div_le_iff; lra.
    + apply (cone_const C closed), (cone_above C g); [easy .. |].
      intros z. specialize (below z). lra.
Qed.

Lemma decisive_cone base :
  cone base -> exists C, cone C /\ included base C /\ decisive C.
Proof.
  intros (C & closed & above & maximal)%maximal_cone.
  exists C. split; [easy |]. split; [easy |]. intros f.
  destruct (classic (C (fun z => - f z))) as [| outside]; [now right | left].
  apply (maximal (adjoin C f)); auto using cone_adjoin, included_adjoin.
  exists 1, (fun _ => 0). repeat split; [lra | apply closed | intros; lra].
Qed.

(** ** The law of a decisive cone *)

Section Level.
Context C (closed : cone C) (decides : decisive C).

Definition level f :=
  sup (fun x : {x | C (fun z => f z - x)} => proj1_sig x).

Lemma cone_order f x y : C (fun z => f z - x) -> C (fun z => y - f z) -> x <= y.
Proof.
  intros lower upper. enough (0 <= y - x) by lra. apply (cone_const C closed).
  apply (cone_combine C closed 1 1 _ _ _ Rle_0_1 Rle_0_1 lower upper).
  intros. lra.
Qed.

Lemma le_level f x : bounded f -> C (fun z => f z - x) -> x <= level f.
Proof.
  intros [M range] lower.
  refine (proj1 (sup_between _ M (exist _ x lower) _)). intros [x' lower'].
  apply (cone_order f), cone_nonneg; [easy .. |].
  intros z. specialize (range z). lra.
Qed.

Lemma level_le f y :
  bounded f -> (forall x, C (fun z => f z - x) -> x <= y) -> level f <= y.
Proof.
  intros [M range] upper. apply sup_le; [| intros [x lower]; now apply upper].
  constructor. exists (- M). apply cone_nonneg; [easy |].
  intros z. specialize (range z). lra.
Qed.

Lemma below_level f x : bounded f -> x < level f -> C (fun z => f z - x).
Proof.
  intros bounded_f less. destruct (decides (fun z => f z - x)) as [| upper].
  - easy.
  - enough (level f <= x) by lra. apply level_le; [easy |]. intros x' lower.
    apply (cone_order f), (cone_above C _ _ closed upper); intros; routine.
Qed.

Lemma level_between f a b : in_range f a b -> a <= level f <= b.
Proof.
  intros range. split.
  - apply le_level, cone_nonneg; try routine.
    intros z. specialize (range z). lra.
  - apply level_le; [boundedness |]. intros x lower.
    apply (cone_order f), cone_nonneg; [easy .. |].
    intros z. specialize (range z). lra.
Qed.

Lemma level_opp f : bounded f -> level (fun z => - f z) = - level f.
Proof.
  intros bounded_f. apply Rle_antisym.
  - apply level_le; [boundedness |]. intros x upper.
    enough (level f <= - x) by lra. apply level_le; [easy |]. intros x' lower.
    apply (cone_order f), (cone_above C _ _ closed upper); intros; routine.
  - apply le_epsilon. intros eta positive.
    destruct (decides (fun z => f z - (level f + eta))) as [lower | upper].
    + apply le_level in lower; routine.
    + enough (- level f - eta <= level (fun z => - f z)) by lra.
      apply le_level, (cone_above C _ _ closed upper); intros; routine.
Qed.

Lemma level_superlinear c f g h :
  0 <= c -> bounded f -> bounded g -> bounded h ->
  (forall z, h z = c * f z + g z) -> c * level f + level g <= level h.
Proof.
  intros nonneg ? ? ? same. apply le_epsilon. intros slack positive.
  set (eta := slack / (c + 1)). assert (0 < eta) by (apply lt_div_iff; lra).
  replace slack with ((c + 1) * eta) by (unfold eta; field; lra).
  enough (c * (level f - eta) + (level g - eta) <= level h) by lra.
  apply le_level; [easy |].
  apply (cone_combine C closed c 1 (fun z => f z - (level f - eta))
           (fun z => g z - (level g - eta))); try apply below_level;
    try routine.
  intros z. rewrite same. lra.
Qed.

Lemma level_linear_nonneg c f g h :
  0 <= c -> bounded f -> bounded g -> bounded h ->
  (forall z, h z = c * f z + g z) -> level h = c * level f + level g.
Proof.
  intros ? ? ? ? same. apply Rle_antisym; [| now apply level_superlinear].
  enough (c * - level f + - level g <= - level h) by lra.
  rewrite <- !level_opp by easy. apply level_superlinear; try routine.
  intros z. rewrite same. ring.
Qed.

Lemma level_linear c f g : bounded f -> bounded g ->
  level (fun z => c * f z + g z) = c * level f + level g.
Proof.
  intros. destruct (Rle_or_lt 0 c).
  - apply level_linear_nonneg; intros; routine.
  - enough (level g = - c * level f + level (fun z => c * f z + g z)) by lra.
    apply level_linear_nonneg; intros; routine.
Qed.
End Level.

Theorem law_of_cone base : cone base ->
  exists D : law Z, forall f, bounded f -> base f -> 0 <= D f.
Proof.
  intros (C & closed & above & decides)%decisive_cone.
  exists {| expect := level C;
            expect_between := level_between C closed;
            expect_linear := level_linear C closed decides |}.
  intros f bounded_f inside%above. apply le_level; [easy .. |].
  apply (cone_above C f); intros; routine.
Qed.
End Cones.

(** The law that Counterexamples.v supposes does exist. *)
Theorem escaping_law_exists :
  exists D : law nat, forall n, Pr D (fun z => (n < z)%nat) = 1.
Proof.
  destruct (law_of_cone (fun f => exists n, forall z, (n < z)%nat -> 0 <= f z))
    as [D eventually].
  - split.
    + exists O. intros. lra.
    + intros a b f g h ? ? [n late_f] [n' late_g] below. exists (n + n')%nat.
      intros z late.
      generalize (late_f z ltac:(lia)) (late_g z ltac:(lia)) (below z). nra.
    + intros c [n late]. apply (late (S n)). lia.
  - exists D. intros n. apply Rle_antisym; [apply Pr_range |].
    enough (0 <= D (fun z => indicator (n < z)%nat - 1)) as nonneg.
    { rewrite expect_sub, expect_const in nonneg by boundedness.
      unfold Pr. lra. }
    apply eventually; [boundedness |]. exists n. intros z late.
    rewrite indicator_true by easy. lra.
Qed.
