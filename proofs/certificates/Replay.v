(** * What a certificate of format 2 loads

    Such a certificate replays the kernel's steps as plain proof terms.  Only
    its arithmetic, and its example, need tactics. *)

From Symbounds Require Export DefinitionsUnions DefinitionsLinks.
From Symbounds Require Export DefinitionsLearners DefinitionsVectors.
From Symbounds Require Export RulesSettings RulesUnions.
From Symbounds Require Export Witness WitnessTails WitnessClasses.
From Symbounds Require Export EvidenceStock EvidenceArguments.
From Symbounds Require Import RegularDistributions.
From Symbounds Require Hyperplanes Linear Covers Regularized.

(** [field] asks for each divisor to differ from 0, but in its own spelling. *)
Ltac nonzero :=
  solve [ assumption
        | lra
        | match goal with
          | known : _ <> 0 |- _ <> 0 =>
              intro; apply known;
              first [ lra
                    | nra
                    | field_simplify_eq; [nra | repeat split; assumption ..] ]
          end
        | side_condition ].

Ltac by_field := field; repeat split; nonzero.

Ltac read_assumed_wholes :=
  progress repeat match goal with
  | known : context [INR (whole _)] |- _ =>
      revert known; progress read_wholes; intro known
  end.

Ltac arithmetic :=
  lazymatch goal with
  | |- is_integer _ => integer
  | |- INR (whole _) = _ => first [ whole_number | read_wholes; equal ]
  | |- _ = _ => solve [ lra | by_field | read_wholes; equal ]
  | |- _ =>
      solve [ assumption | lra | read_assumed_wholes; lra | comparison ]
  end.

Lemma no_score_errs D : risk D (fun _ => 1) (fun _ : space => 0) = 1.
Proof.
  unfold risk, error. rewrite expect_const. apply indicator_true. lra.
Qed.

Lemma constant_gap I v D m :
  inhabited I -> 1 <= INR m -> expected_gap D (flat I v) m = 0.
Proof.
  intros [i] ?. unfold expected_gap, flat.
  rewrite <- (expect_const (iid D m) 0). apply expect_ext. intros s.
  rewrite expect_const, mean_const, Rminus_eq_0 by assumption.
  now apply sup_const.
Qed.

Lemma constant_vc_dimension I v : inhabited I -> vc_dimension (flat I v) = 0.
Proof.
  intros some. apply Rle_antisym;
    apply (Hyperplanes.vc_dimension_range _ 0 some), constant_vc, Rle_refl.
Qed.

Lemma total_of_zeros {Z m} :
  @indexed_total Z (fun _ _ => 0) m = fun _ => 0.
Proof.
  apply FunctionalExtensionality.functional_extensionality.
  intros s. induction s; cbn; lra.
Qed.

Lemma one_ball_covers I u :
  inhabited I -> 0 <= u -> covering_number (fun _ _ : I => 0) u = 1.
Proof.
  intros [i] radius. apply Rle_antisym.
  - apply Covers.covering_number_le. exists (i :: nil).
    split; [cbn; lra |]. exists i. cbn. auto.
  - destruct (Covers.covering_number_cover (fun _ _ : I => 0) u)
      as ([| c l] & few & cover); [now apply zero_coverable | |].
    + now destruct (cover i) as (? & [] & _).
    + cbn [length] in few. rewrite S_INR in few.
      pose proof (pos_INR (length l)). lra.
Qed.

Lemma whole_space_box {Z} (X : nat -> Z -> R) d : is_box X d (fun _ => True).
Proof. now exists (fun _ _ => True). Qed.

(** The lemma of the Witness files that meets a hypothesis, if this is one of
    DefinitionsTails.v or DefinitionsClasses.v. *)
Ltac by_witness :=
  lazymatch goal with
  | |- count_at_most _ _ => apply count_of_unit
  | |- outcomes_below _ _ => apply first_outcome
  | |- nonnegative _ => intro
  | |- mean_at_most _ _ _ => apply mean_at_most_const
  | |- mean_equals _ _ _ => unfold mean_equals, flat; rewrite expect_const
  | |- mean_and_variance _ _ _ _ => apply constant_moments
  | |- log_mgf_at_most _ _ _ _ _ => apply constant_log_mgf
  | |- subgaussian _ _ _ _ => apply constant_subgaussian
  | |- subexponential _ _ _ _ _ => intros ? _; apply constant_subgaussian
  | |- subgamma _ _ _ _ _ => apply constant_subgamma
  | |- bernstein_moments _ _ _ _ _ => apply constant_bernstein_moments
  | |- gaussian_square _ _ => apply unit_gaussian_square
  | |- gaussian_rows _ _ _ => apply one_point_rows
  | |- vectors_within _ _ => intro; rewrite Linear.norm_real_line, Rabs_R0
  | |- is_mean_vector _ _ _ => intro; apply expect_const
  | |- is_box _ _ _ => apply whole_space_box
  | |- regular_coordinates _ _ _ => intros ? _
  | |- rare_events _ _ _ => apply no_events
  | |- subgaussian_class _ _ _ => intro; apply constant_subgaussian
  | |- subgaussian_terms _ _ _ _ _ => intros ? _
  | |- subgaussian_differences _ _ _ _ => intros ? ? _
  | |- nonnegative_supermartingale _ _ _ _ => apply constant_supermartingale
  | |- predictable_widths _ _ _ _ => apply zero_widths
  | |- differences_at_most _ _ _ _ => apply zero_differences
  | |- regular_distribution _ _ => apply finite_support_regular_distribution
  | |- overfit_swappable _ _ _ _ => apply finite_support_overfit_swappable
  | |- multiclass_swappable _ _ _ _ _ => unfold multiclass_swappable
  | |- classes_swappable _ _ _ =>
      intro; apply finite_support_swappable; [| boundedness]
  | |- classes_in_range _ _ _ => intros ? ? ?
  | |- @weights nat _ => exact halving_weights
  | |- pseudometric _ => apply zero_pseudometric
  | |- packings_at_most _ _ _ _ => apply zero_packings
  | |- coverable _ _ => apply zero_coverable
  | |- ball_subset _ _ _ => apply zero_ball
  | |- in_ball _ _ _ => apply constant_in_ball
  | |- sample_distance _ _ _ <= _ => apply constants_near
  | |- covered_by_small _ _ _ _ _ => apply constant_covered_by_small
  | |- uniformly_covered _ _ _ => apply constant_uniformly_covered
  | |- entropy_at_most _ _ _ _ _ => apply constant_entropy
  | |- inverse_square_entropy _ _ _ => apply constant_inverse_square
  | |- entropy_integral_at_most _ _ _ _ _ => apply constant_entropy_integral
  | |- lipschitz_in _ _ _ => apply constant_lipschitz_in
  | |- lipschitz_class _ _ _ _ => apply constant_lipschitz_class
  | |- coordinates_bounded _ _ => intros ? _ ?; apply bounded_const
  | |- vector_lipschitz_image _ _ _ _ => apply constant_vector_image
  | |- centred_lipschitz_image _ _ _ => apply zero_centred_image
  | |- two_layer_class _ _ _ => apply zero_two_layer
  | |- l1_network_class _ _ _ _ _ => apply zero_l1_network
  | |- frobenius_network_class _ _ _ _ => apply zero_frobenius_network
  | |- scores_in _ _ _ => apply constant_scores
  | |- regularized_learner _ _ _ _ _ => apply constant_learner
  end.

(** Proves the assumptions of a statement for the example in Witness.v. *)
Ltac instance := cbv beta; intros;
  tryif by_witness then instance else
  lazymatch goal with
  | |- vectors_at_most _ _ _ /\ _ => example
  | |- _ /\ _ => split; instance
  | |- is_integer _ => integer
  | |- ?x = ?x => reflexivity
  | |- exists _, vc_at_most _ _ => exists 0; example
  | |- hyperplanes (_ ?n) ?same =>
      replace same with n by (f_equal; arithmetic); example
  | |- homogeneous_hyperplanes (_ ?n) ?same =>
      replace same with n by (f_equal; arithmetic); example
  | |- context [vc_dimension (all_hyperplanes ?n)] =>
      rewrite (Hyperplanes.hyperplane_vc _ n) by example; instance
  | |- context [vc_dimension (all_homogeneous ?n)] =>
      rewrite (Hyperplanes.homogeneous_vc _ n) by example; instance
  | |- context [vc_dimension (flat _ _)] =>
      rewrite constant_vc_dimension by example; instance
  | |- context [covering_number (fun _ _ => 0) _] =>
      rewrite one_ball_covers by example; instance
  | |- context [indexed_total (fun _ _ => 0)] =>
      rewrite total_of_zeros; example
  | |- stability_constant _ _ <= _ =>
      apply Regularized.stability_constant_le; example
  | |- with_confidence _ _ _ => apply with_confidence_sure; instance
  | |- context [risk _ _ (fun _ => 0)] => rewrite no_score_errs; instance
  | |- context [risk _ _ (flat ?I 0 ?i)] =>
      change (flat I 0 i) with (fun _ : space => 0); instance
  | |- context [expected_gap _ (flat _ _) _] =>
      rewrite constant_gap by example;
      instance
  | |- _ <> _ => read_wholes; side_condition
  | |- context [flat ?I ?v ?i] =>
      first [ solve [example]
            | change (flat I v i) with (fun _ : space => v); example ]
  | |- _ => example
  end.
