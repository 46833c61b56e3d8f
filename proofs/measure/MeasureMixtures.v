(** * Convex hulls

    The bound [convex_hull_margin] needs the exchange hypothesis for the hull,
    which is uncountable even when the base class is finite. The finite mixtures
    of a separable class, which are what boosting returns, are separable again:
    take rational weights on the countable subclass, and divide by their sum. *)

From mathcomp Require Import measure.
From Symbounds Require Export MeasureExchange.
Set Bullet Behavior "Strict Subproofs".

Definition nonneg_weights {I} (atoms : list (R * I)) :=
  forall atom, In atom atoms -> 0 <= fst atom.

Definition mixture (I : Type) :=
  {atoms : list (R * I) | nonneg_weights atoms /\ list_total fst atoms = 1}.

Definition mixtures {Z I} (F : I -> Z -> R) (alpha : mixture I) (z : Z) : R :=
  weighted_total (proj1_sig alpha) (fun i => F i z).

Lemma mixtures_in_convex_hull {Z I} (F : I -> Z -> R) :
  in_convex_hull (mixtures F) F.
Proof.
  intros [atoms [nonneg one]]. now exists (finite_law atoms nonneg one).
Qed.

Lemma normalised_mixture {Z I} (F : I -> Z -> R) atoms :
  nonneg_weights atoms -> 0 < list_total fst atoms ->
  exists alpha, forall z,
    mixtures F alpha z
    = / list_total fst atoms * weighted_total atoms (fun i => F i z).
Proof.
  intros nonneg positive. set (c := / list_total fst atoms).
  unshelve eexists (exist _ (map (fun a => (c * fst a, snd a)) atoms) _).
  - split.
    + intros atom (a & <- & inside%nonneg)%in_map_iff.
      apply Rmult_le_pos; [now apply Rlt_le, Rinv_0_lt_compat | easy].
    + transitivity (c * list_total fst atoms); [| unfold c; field; lra].
      clearbody c. clear. induction atoms as [| a l IH]; cbn; rewrite ?IH; ring.
  - intros z. apply weighted_total_scale.
Qed.

Section Separable.
Context {Z I : Type} (F : I -> Z -> R) (index : nat -> I).
Hypothesis limits : forall i, exists k : nat -> nat,
  forall z, Un_cv (fun n => F (index (k n)) z) (F i z).

(** Every list of this length, of rational weights on the subclass. *)
Fixpoint rational_atoms (size : nat) : nat -> list (R * I) :=
  match size with
  | O => fun _ => nil
  | S less => unpair (fun a rest =>
      unpair (fun q k => (rational q, index k)) a :: rational_atoms less rest)
  end.

(** Weights are rounded up, so that their sum stays away from 0. *)
Lemma rational_atoms_limit atoms : nonneg_weights atoms ->
  exists k : nat -> nat, let near n := rational_atoms (length atoms) (k n) in
    (forall n, nonneg_weights (near n) /\
               list_total fst atoms <= list_total fst (near n)) /\
    Un_cv (fun n => list_total fst (near n)) (list_total fst atoms) /\
    forall z, Un_cv (fun n => weighted_total (near n) (fun i => F i z))
                    (weighted_total atoms (fun i => F i z)).
Proof.
  induction atoms as [| [w i] atoms IH]; intros nonneg.
  { exists (fun _ => O). cbn.
    repeat split; auto using limit_const, Rle_refl. }
  destruct IH as (rest & above & mass & values).
  { intros atom inside. apply nonneg. now right. }
  destruct (limits i) as [k member].
  destruct (choice _ (fun n => rational_dense (w + mesh n) _ (mesh_positive n)))
    as [q rounded]. setoid_rewrite Rabs_le_iff in rounded.
  assert (weight : Un_cv (fun n => rational (q n)) w).
  { apply (limit_of_errors _ _ 2). intros n. specialize (rounded n).
    apply Rabs_le_iff. lra. }
  exists (fun n => Cantor.to_nat (Cantor.to_nat (q n, k n), rest n)).
  set (near n := rational_atoms _ _).
  replace near with (fun n =>
    (rational (q n), index (k n)) :: rational_atoms (length atoms) (rest n)).
  2: { extensionality n. unfold near. cbn [length rational_atoms].
       unfold unpair at 1 2. rewrite Cantor.cancel_of_to. cbn [fst snd].
       now rewrite Cantor.cancel_of_to. }
  pose proof (nonneg _ (or_introl eq_refl)) as w_nonneg. cbn in *.
  repeat split.
  - intros atom [<- | inside]; [specialize (rounded n); cbn; lra |].
    now apply (above n).
  - generalize (rounded n) (proj2 (above n)). lra.
  - now apply CV_plus.
  - intros z. apply CV_plus; [now apply CV_mult | apply values].
Qed.
End Separable.

Theorem mixtures_separable {Z I} (F : I -> Z -> R) :
  separable_class F -> separable_class (mixtures F).
Proof.
  intros [index limits]. set (code := unpair (rational_atoms index)).
  destruct (choice (fun k alpha =>
    nonneg_weights (code k) -> 0 < list_total fst (code k) -> forall z,
    mixtures F alpha z
    = / list_total fst (code k) * weighted_total (code k) (fun i => F i z)))
    as [chosen normalised].
  { intros k.
    destruct (classic (nonneg_weights (code k) /\ 0 < list_total fst (code k)))
      as [[nonneg positive] |].
    - destruct (normalised_mixture F _ nonneg positive) as [alpha ?]. eauto.
    - destruct (normalised_mixture F ((1, index O) :: nil)) as [some _];
        [intros ? [<- | []]; cbn; lra | cbn; lra | exists some; tauto]. }
  exists chosen. intros [atoms [nonneg one]].
  destruct (rational_atoms_limit F index limits atoms nonneg)
    as (k & above & mass & values). rewrite one in *.
  exists (fun n => Cantor.to_nat (length atoms, k n)). intros z.
  apply (continuity_seq Rinv) in mass.
  2: { apply (continuity_pt_inv id), R1_neq_R0.
       apply derivable_continuous_pt, derivable_pt_id. }
  pose proof (CV_mult _ _ _ _ mass (values z)) as limit.
  rewrite Rinv_1, Rmult_1_l in limit. refine (Un_cv_ext _ _ _ _ limit).
  intros n. destruct (above n).
  rewrite normalised; unfold code, unpair; rewrite Cantor.cancel_of_to;
    cbn [fst snd]; (easy || lra).
Qed.

Theorem mixtures_margin_swappable {d} {Z : measurableType d} {I}
    (mu : probability Z) D y (F : I -> Z -> R) m :
  represents mu D -> separable_class F -> measurable_class F ->
  measurable_real y -> sign_valued y -> margin_swappable D y (mixtures F) m.
Proof.
  intros law_D ? ? ? ?.
  apply (separable_margin_swappable mu); auto using mixtures_separable.
  intros [atoms valid]. unfold mixtures, weighted_total. cbn. clear valid.
  induction atoms; cbn; measurability.
Qed.
